"""From nothing to weights, on the engine's own games. `model` and `fit` need the `train` extra."""
