import io
import struct
import zlib

import cv2
import numpy as np
import pytest
from PIL import Image, ImageCms

from autosolver.errors import InputError
from autosolver.vision.files.images import load_image
from tests.vision.drawing import Scene

PICTURE = Scene().image()


def packed(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def turned():
    exif = Image.Exif()
    exif[0x0112] = 6
    return packed(PICTURE.rotate(90, expand=True), "JPEG", quality=95, exif=exif)


def see_through():
    pixels = np.array(PICTURE.convert("RGBA"))
    pixels[(pixels == 255).all(axis=2)] = 0
    return packed(Image.fromarray(pixels))


def with_red_and_blue_swapped_by_its_profile():
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = profile.replace(b"rXYZ", b"----").replace(b"bXYZ", b"rXYZ").replace(b"----", b"bXYZ")
    return packed(Image.merge("RGB", PICTURE.split()[::-1]), icc_profile=swapped)


def png_header(width, height):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = chunk(b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT")


GOOD = {
    "png": lambda: packed(PICTURE),
    "jpeg": lambda: packed(PICTURE, "JPEG", quality=95),
    "cmyk jpeg": lambda: packed(PICTURE.convert("CMYK"), "JPEG", quality=95),
    "webp": lambda: packed(PICTURE, "WEBP", lossless=True),
    "avif": lambda: packed(PICTURE, "AVIF", quality=100, subsampling="4:4:4"),
    "palette": lambda: packed(PICTURE.quantize(256)),
    "16-bit": lambda: cv2.imencode(".png", np.uint16(PICTURE)[..., ::-1] * 257)[1].tobytes(),
    "alpha": see_through,
    "turned by exif": turned,
    "colour profile": with_red_and_blue_swapped_by_its_profile,
    "broken colour profile": lambda: packed(PICTURE, icc_profile=b"nonsense"),
}
BAD = {
    "empty": (b"", "the file is empty"),
    "text": (b"crane\nmoist\n", "not a PNG, JPEG, WebP"),
    "postscript": (b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 9 9\n", "not a PNG"),
    "truncated png": (packed(PICTURE)[:3000], "damaged"),
    "truncated jpeg": (packed(PICTURE, "JPEG")[:3000], "damaged"),
    "heic": (b"\0\0\0\x18ftypheic" + bytes(40), "heif-convert"),
    "51 megapixels": (png_header(8500, 6000), "50 megapixels"),
    "gigapixels": (png_header(90_000, 90_000), "50 megapixels"),
}


@pytest.mark.parametrize("kind", GOOD)
def test_every_kind_of_file_gives_the_same_picture_whatever_its_name(kind, tmp_path):
    (tmp_path / "shot.gif").write_bytes(GOOD[kind]())
    frame = load_image(tmp_path / "shot.gif")
    assert frame.dtype == np.uint8
    assert np.abs(frame.astype(int) - np.asarray(PICTURE)).mean() < 1


def test_16_bit_grey_is_scaled_and_not_clipped(tmp_path):
    cv2.imwrite(str(tmp_path / "grey.png"), np.full((4, 4), 0x8000, np.uint16))
    assert load_image(tmp_path / "grey.png")[0, 0].tolist() == [128] * 3


@pytest.mark.parametrize("kind", BAD)
def test_a_bad_file_is_refused_with_the_cause(kind, tmp_path):
    data, cause = BAD[kind]
    (tmp_path / "shot.png").write_bytes(data)
    with pytest.raises(InputError, match=cause):
        load_image(tmp_path / "shot.png")
