"""What a file adds to the journal as it stands."""
