"""The two networks that find and outline fruit on a bench."""
