"""HTML as a browser would read it."""

from html.parser import HTMLParser

HOSTILE = '<img src=x onerror="alert(1)"></pre></td>{0} {{ 7 * 7 }} [a](http://example.com) \\1 &amp;'


class Page(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(markup._repr_html_())

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)

    def handle_data(self, data):
        self.text += data
