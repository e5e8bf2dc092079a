"""The parts of the Review and Peers pages."""
