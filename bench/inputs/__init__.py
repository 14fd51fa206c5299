"""The inputs that bench/loading makes up."""
