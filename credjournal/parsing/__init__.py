"""What people type, read into the model's values."""
