"""The figures of the book. Only this package imports matplotlib or ipywidgets."""
