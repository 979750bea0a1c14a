"""Image files, whatever they are called, as upright 8-bit sRGB frames."""

import contextlib
import io
import warnings
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

from autosolver.errors import InputError
from autosolver.storage import read_limited, write_atomically
from autosolver.vision.geometry import Frame

MOST_PIXELS = 50_000_000
LIMIT_BYTES = 400_000_000
FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "AVIF")
HEIC_BRANDS = (b"heic", b"heix", b"hevc", b"heim", b"heis", b"mif1", b"msf1")


def load_image(path: Path | str) -> Frame:
    """The frame of an image file; of an animation, the first."""
    data = read_limited(Path(path), "image", LIMIT_BYTES)
    with decoding(data, str(path)) as image:
        return frame_of(image)


@contextlib.contextmanager
def decoding(data: bytes, name: str) -> Iterator[Image.Image]:
    """An image file, opened. Whatever goes wrong while its pixels are taken is named."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of odd metadata, and of sizes that are refused here
            yield _opened(data)
    except InputError:
        raise
    except UnidentifiedImageError as error:
        raise InputError(f"cannot read the image {name}: {_unknown_kind(data)}") from error
    except Image.DecompressionBombError as error:
        raise InputError(f"the image {name} is over the limit of 50 megapixels") from error
    except Exception as error:  # decoders raise many kinds on damaged files
        raise InputError(f"cannot read the image {name}: it is damaged ({error})") from error


def save_image(frame: Frame, path: Path) -> None:
    """Save a frame as PNG."""
    packed = io.BytesIO()
    Image.fromarray(frame).save(packed, "PNG", compress_level=3)
    write_atomically(path, packed.getvalue())


def _unknown_kind(data: bytes) -> str:
    if data[4:8] == b"ftyp" and data[8:12] in HEIC_BRANDS:
        return (
            "it is HEIC. Convert it with `heif-convert in.heic out.png`, "
            "or on macOS with `sips -s format png in.heic --out out.png`"
        )
    return (
        "it is not a PNG, JPEG, WebP or GIF image, nor an MP4 or WebM video"
        if data
        else "the file is empty"
    )


def _opened(data: bytes) -> Image.Image:
    Image.preinit()
    try:
        image: Image.Image = Image.open(io.BytesIO(data), formats=FORMATS[:2])
    except UnidentifiedImageError:
        Image.init()
        image = Image.open(io.BytesIO(data), formats=[f for f in FORMATS if f in Image.OPEN])
    if image.width * image.height > MOST_PIXELS:
        raise Image.DecompressionBombError
    return image


def frame_of(image: Image.Image) -> Frame:
    """An image as a browser would show it."""
    image = ImageOps.exif_transpose(image)
    profile = image.info.get("icc_profile")
    image = _opaque(_eight_bit(image))
    image = _in_srgb(image, profile) if profile else image
    return np.asarray(image if image.mode == "RGB" else image.convert("RGB"))


def _eight_bit(image: Image.Image) -> Image.Image:
    """An image with 16-bit grey narrowed, which Pillow would clip."""
    if not image.mode.startswith("I"):
        return image
    return Image.fromarray((np.asarray(image) >> 8).clip(0, 255).astype(np.uint8))


def _opaque(image: Image.Image) -> Image.Image:
    """An image with what is transparent on white, as a browser shows it."""
    if not image.has_transparency_data:
        return image
    layer = image.convert("RGBA")
    page = Image.new("RGB", image.size, "white")
    page.paste(layer, mask=layer)
    return page


def _in_srgb(image: Image.Image, profile: bytes) -> Image.Image:
    """An image in sRGB. A profile that is broken, or is for another kind of image, is ignored."""
    try:
        source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        colours = image.convert("RGB") if image.mode == "P" else image
        target = ImageCms.createProfile("sRGB")
        return ImageCms.profileToProfile(colours, source, target, outputMode="RGB") or image
    except (OSError, ImageCms.PyCMSError):
        return image
