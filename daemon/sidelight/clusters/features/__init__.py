"""What the fitted scores measure. A feature is a short function, and its name is its weight's key."""
