"""What each row is: a title, a header, data, a total or a footnote."""
