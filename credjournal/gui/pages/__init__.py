"""What fills the window beside the sidebar: a list with its selected proposition, Review or Peers."""
