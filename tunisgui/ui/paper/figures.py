"""Paints the maps and drawings of papers into PNG."""

from PySide6.QtCore import QBuffer, QObject, QRectF, QSizeF
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from tunisgui.presentation.paper import Drawing, MapFigure
from tunisgui.systems.base.system import AnySystem
from tunisgui.ui.map.frame import Frame
from tunisgui.ui.map.scene import MapScene
from tunisgui.ui.theme import borrowed

_MAP = QSizeF(1500, 930)


def png(image: QImage) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def paint_figure(system: AnySystem, for_print: bool, figure: MapFigure | Drawing) -> bytes:
    sharpness = 1.5 if for_print else 1.0
    renderer = QSvgRenderer(figure.svg.encode()) if isinstance(figure, Drawing) else None
    size = renderer.viewBoxF().size() * 1.25 if renderer else _MAP * sharpness
    image = QImage(size.toSize(), QImage.Format.Format_RGB32)
    image.fill(QColor("white"))
    with QPainter(image) as painter, borrowed("print" if for_print else "light"):
        if renderer:
            renderer.render(painter)
        elif isinstance(figure, MapFigure):
            owner = QObject()
            scene = MapScene(system.presenter.base_map, system.sides, owner)
            scene.picture = figure.picture
            scene.lay_out(Frame(scene.base_map, _MAP, least_px=12), sharpness)
            scene.layers.catch_up()
            scene.render(painter, QRectF(image.rect()), scene.sceneRect())
    return png(image.convertToFormat(QImage.Format.Format_Grayscale8) if for_print else image)
