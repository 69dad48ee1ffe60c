"""Paints the maps and drawings of papers into PNG."""

from PySide6.QtCore import QBuffer, QObject, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen
from PySide6.QtSvg import QSvgRenderer

from tunisgui.presentation.paper import Drawing, MapFigure
from tunisgui.systems.base.system import AnySystem
from tunisgui.ui.map.frame import Frame
from tunisgui.ui.map.legend import Key
from tunisgui.ui.map.scene import MapScene
from tunisgui.ui.theme import borrowed, colour, font

_MAP = QSizeF(1500, 930)
_LEAST_PX = 12
_CAPTION_HEIGHT = 36


def png(image: QImage) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def paint_figure(system: AnySystem, for_print: bool, figure: MapFigure | Drawing) -> bytes:
    sharpness = 1.5 if for_print else 1.0
    renderer = QSvgRenderer(figure.svg.encode()) if isinstance(figure, Drawing) else None
    size = (
        renderer.viewBoxF().size() * (2.5 if for_print else 1.25) if renderer else _MAP * sharpness
    )
    image = QImage(size.toSize(), QImage.Format.Format_RGB32)
    image.fill(QColor("white"))
    with QPainter(image) as painter, borrowed("print" if for_print else "light"):
        if renderer:
            renderer.render(painter)
        elif isinstance(figure, MapFigure):
            painter.scale(sharpness, sharpness)
            _paint_map(painter, system, figure, sharpness)
    return png(image.convertToFormat(QImage.Format.Format_Grayscale8) if for_print else image)


def _paint_map(painter: QPainter, system: AnySystem, figure: MapFigure, sharpness: float) -> None:
    """Inside a ruled border, with its legend along the foot."""
    base_map, owner = system.presenter.base_map, QObject()
    key, width = Key(base_map, system.sides), int(_MAP.width())
    key.minor_links = figure.picture.minor_links
    head = QRectF(12, 0, width - 24, _CAPTION_HEIGHT if figure.caption else 0)
    size = _MAP - QSizeF(0, key.height(width) + head.height())
    scene = MapScene(base_map, system.sides, owner)
    scene.picture = figure.picture
    scene.lay_out(Frame(base_map, size, least_px=_LEAST_PX, bounds=figure.part), sharpness)
    scene.layers.catch_up()
    painter.save()
    painter.translate(0, head.height())
    scene.render(painter, scene.sceneRect(), scene.sceneRect())
    if figure.part and base_map.plaques:  # the next part's boxes must not cover them
        foot = QRectF(0, scene.frame.foot - 2, size.width(), size.height() - scene.frame.foot + 2)
        painter.save()
        painter.setClipRect(foot)
        scene.drawBackground(painter, foot)
        painter.restore()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(0, size.height())
    key.paint(painter, width)
    painter.restore()
    painter.setPen(QPen(colour("ink"), 2))
    painter.setFont(font(20, bold=True))
    painter.drawText(head, Qt.AlignmentFlag.AlignVCenter, figure.caption)
    painter.drawRect(QRectF(1, 1, _MAP.width() - 2, _MAP.height() - 2))
