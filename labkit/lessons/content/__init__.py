"""What a lab says: its `lesson.yaml`, read and checked, and the parts that it describes."""
