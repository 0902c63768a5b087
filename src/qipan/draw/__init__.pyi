from ._kit.page import web_files as web_files
from ._output import (
    board as board,
    html as html,
    png as png,
    save as save,
    svg as svg,
    text as text,
)
from ._saved import load as load
