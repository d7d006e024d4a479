"""The files of learning management systems: downloads, grade sheets, group lists and uploads.

To add an LMS, give it a `Layout` and a pattern for its file names in `layouts.py`, and a reader for its sheet
like `canvas_gradebook.py`, listed in `recognising.py`. `matching.py` pairs the two, `upload.py` writes the
grades, and `feedback_zip.py` names the feedback pages.
"""
