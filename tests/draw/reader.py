"""What a reader does on a page, and sees there."""


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def wait_for_text(page, selector, text):
    page.locator(selector).filter(has_text=text).wait_for(timeout=60_000)


def canvas(page):
    """What the canvas shows once it has come to rest."""
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    return page.locator("#view:not([aria-busy=true])").evaluate("view => view.toDataURL()")


def middle(page, selector):
    box = page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def pieces(page):
    script = "uses => uses.map(use => use.dataset.square)"
    return sorted(page.locator(".piece:not([visibility])").evaluate_all(script))


def occupied(board):
    return sorted(map(str, board.piece_map()))


def status(page):
    return page.inner_text("#status")


def spot(page, square):
    """The pixel of a Xiangqi point, whichever way up the board is."""
    script = """(layer, [file, rank]) => {
        const sign = JSON.parse(layer.dataset.board).flipped ? -1 : 1;
        const point = new DOMPoint(sign * file, -sign * rank);
        const { x, y } = point.matrixTransform(layer.getScreenCTM());
        return [x, y];
    }"""
    return page.locator(".pieces").evaluate(script, list(square))


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=3)
    page.mouse.up()
