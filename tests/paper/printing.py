"""Printing a page as Chromium does, with backgrounds off."""

from io import BytesIO

from pypdf import PdfReader

# Whatever pokes out of its sheet, or past the side of its page.
SPILLING = """() => [...document.querySelectorAll(".page, .page *")].filter(part => {
    const box = part.getBoundingClientRect(), frame = part.closest(".sheet, .page");
    const edge = frame.getBoundingClientRect();
    const overflows = part.matches("h2, p, li, td") && part.scrollWidth > part.clientWidth + 1;
    return box.width && (overflows || box.right > edge.right + 8 || box.bottom > edge.bottom + 1);
}).map(part => part.outerHTML.slice(0, 100))"""


def squeezed(text):
    return "".join(text.lower().split())


def printed(browser, url):
    """The words of each page, squeezed, for each size of paper."""
    page = browser.new_page()
    complaints = []
    page.on("console", lambda message: complaints.append(message.text))
    page.emulate_media(media="print")
    assert page.goto(url).ok
    page.evaluate("document.fonts.ready")
    assert page.evaluate(SPILLING) == []
    papers = {size: page.pdf(format=size, print_background=False) for size in ("A4", "Letter")}
    page.close()
    assert complaints == []
    return {
        size: [squeezed(side.extract_text()) for side in PdfReader(BytesIO(pdf)).pages]
        for size, pdf in papers.items()
    }
