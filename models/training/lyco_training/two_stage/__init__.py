"""A finder on the whole frame and an outliner on each fruit: the architecture of the models that Lyco ships."""
