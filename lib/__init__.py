"""Minimax bounds with explicit constants, and estimators that adapt."""
