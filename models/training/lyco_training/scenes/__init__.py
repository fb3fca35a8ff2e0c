"""Bench scenes composed from cut-outs of real tomatoes and drawn things, with exact outlines. Colours are RGB."""
