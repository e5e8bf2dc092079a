"""The list of propositions."""
