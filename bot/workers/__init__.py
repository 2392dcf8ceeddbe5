"""Work in the background: the AI's turns, analysis, deadlines and health."""
