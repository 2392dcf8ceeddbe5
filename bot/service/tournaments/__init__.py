"""Opening, entering, running and reporting on tournaments."""
