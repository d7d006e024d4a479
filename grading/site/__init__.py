"""The course as static files: a tour, the manual, and the labs themselves, running in the browser."""
