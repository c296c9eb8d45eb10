"""Position in; verdict and winning line out."""
