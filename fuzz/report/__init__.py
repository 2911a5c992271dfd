"""Results for readers other than a terminal: an HTML page, JUnit XML and Markdown."""
