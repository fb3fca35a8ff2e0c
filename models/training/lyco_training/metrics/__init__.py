"""The ripeness paper's measures, and COCO's."""
