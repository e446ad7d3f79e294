"""The regression model, its lower bounds and its estimators."""
