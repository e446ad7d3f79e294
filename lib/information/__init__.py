"""Entropy, divergences, codes, channels and tests between hypotheses."""
