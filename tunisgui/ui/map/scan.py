"""Reads scanned maps, however large, without filling the memory."""

from functools import lru_cache

from PySide6.QtCore import QBuffer, QByteArray, QSize, Qt
from PySide6.QtGui import QImage, QImageReader

LONGEST_SIDE = 4096
MOST_PIXELS = 150_000_000


def read_picture(data: bytes) -> QImage:
    """Scaled down to `LONGEST_SIDE`. A `ValueError` says why it cannot be read."""
    buffer = QBuffer()
    buffer.setData(QByteArray(data))
    reader = QImageReader(buffer)
    if reader.format().toStdString() not in ("png", "jpeg") or (size := reader.size()).isEmpty():
        raise ValueError("is not a PNG or JPEG picture")
    if size.width() * size.height() > MOST_PIXELS:
        raise ValueError(
            f"is {size.width():,} by {size.height():,} pixels; the limit is "
            f"{MOST_PIXELS // 10**6} million. Scan it at a lower resolution"
        )
    reader.setAutoTransform(True)
    QImageReader.setAllocationLimit(MOST_PIXELS * 8 // 10**6)  # a 48-bit pixel takes 8 bytes
    if max(size.width(), size.height()) > LONGEST_SIDE:
        largest = QSize(LONGEST_SIDE, LONGEST_SIDE)
        reader.setScaledSize(size.scaled(largest, Qt.AspectRatioMode.KeepAspectRatio))
    if (image := reader.read()).isNull():
        raise ValueError("is damaged")
    return image


@lru_cache(maxsize=1)
def backing_image(data: bytes) -> QImage:
    """A damaged picture leaves the map without one."""
    try:
        return read_picture(data)
    except ValueError:
        return QImage()
