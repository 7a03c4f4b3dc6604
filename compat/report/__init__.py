"""Views of results: terminal, JSON, Markdown, JUnit and SARIF."""
