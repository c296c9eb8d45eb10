"""A game in progress, and the coach that looks at it."""
