"""Scripts that write the values in test/golden from outside libraries."""
