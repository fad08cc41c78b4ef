"""From concepts to labelled groups, finds and names. docs/how-it-works.md follows a search through it."""
