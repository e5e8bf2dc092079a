"""Controls that know nothing of journals."""
