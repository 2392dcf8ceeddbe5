"""The compiled search. Boards and cells count from 0 here, and X is side 0."""
