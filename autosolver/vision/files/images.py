"""Loading image files as upright 8-bit sRGB frames, and saving frames."""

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
IMAGE_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "AVIF")
HEIC_BRANDS = (b"heic", b"heix", b"hevc", b"heim", b"heis", b"mif1", b"msf1")


def load_image(path: Path | str) -> Frame:
    """Load an image file, whatever its suffix. An animation gives its first frame."""
    data = read_limited(Path(path), "image", LIMIT_BYTES)
    with decoding(data, str(path)) as image:
        return frame_of(image)


@contextlib.contextmanager
def decoding(data: bytes, name: str) -> Iterator[Image.Image]:
    """Open the bytes of an image file. Any failure to decode it becomes an `InputError`."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of odd metadata, and of sizes that are refused here
            image = Image.open(io.BytesIO(data), formats=IMAGE_FORMATS)
            if image.width * image.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            yield image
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
    if not data:
        return "the file is empty"
    if data[4:8] == b"ftyp" and data[8:12] in HEIC_BRANDS:
        return (
            "it is HEIC. Convert it with `heif-convert in.heic out.png`, "
            "or on macOS with `sips -s format png in.heic --out out.png`"
        )
    return "it is not a PNG, JPEG, WebP or GIF image, nor an MP4 or WebM video"


def frame_of(image: Image.Image) -> Frame:
    """An image's pixels as a browser would show them: upright, on white, and in sRGB."""
    image = ImageOps.exif_transpose(image)
    profile = image.info.get("icc_profile")
    if image.mode.startswith("I"):  # 16-bit grey, which Pillow would clip
        image = Image.fromarray((np.asarray(image) >> 8).clip(0, 255).astype(np.uint8))
    if image.has_transparency_data:
        layer, image = image.convert("RGBA"), Image.new("RGB", image.size, "white")
        image.paste(layer, mask=layer)
    if profile:
        image = _in_srgb(image, profile)
    return np.asarray(image if image.mode == "RGB" else image.convert("RGB"))


def _in_srgb(image: Image.Image, profile: bytes) -> Image.Image:
    """An image in sRGB. A profile that is broken, or is for another kind of image, is ignored."""
    try:
        source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        colours = image.convert("RGB") if image.mode == "P" else image
        target = ImageCms.createProfile("sRGB")
        return ImageCms.profileToProfile(colours, source, target, outputMode="RGB") or image
    except (OSError, ImageCms.PyCMSError):
        return image
