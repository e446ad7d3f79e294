"""Glue between the book and the tools that build and check it. None of it is installed."""
