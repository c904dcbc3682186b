import csv
import io
import zipfile

import numpy as np
import pytest
from PIL import ExifTags, Image, ImageOps
from scipy import ndimage

from boostviz.cli.main import main
from boostviz.datasets.images.drawing import from_picture
from boostviz.datasets.images.pictures import Picture
from boostviz.datasets.images.pixels import as_images, image_dataset
from boostviz.datasets.images.sources import ImageSource, handwriting, load_images
from boostviz.datasets.images.style import style_of
from tests.datasets.photos import photo
from tests.ui.careless import CARELESS, dragged

DIGITS = handwriting()
IMAGES = as_images(DIGITS.test.columns, DIGITS.image_shape)


def enlarged(image, times=8, method=Image.Resampling.NEAREST):
    picture = Image.fromarray((image * 255).round().astype(np.uint8))
    return picture.resize((times * picture.width, times * picture.height), method)


def seen(picture, dataset=DIGITS):
    return from_picture(Picture(np.asarray(picture) / 255), dataset)


def digit(k):
    """The most typical of its class."""
    images = IMAGES[DIGITS.test.labels == k]
    return enlarged(images[np.square(images - images.mean(axis=0)).sum(axis=(1, 2)).argmin()])


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    path = tmp_path_factory.mktemp("model") / "digits.boostviz"
    assert main(["fit", "digits", "--preset", "pixels", "--save", str(path)]) == 0
    return path


def predicted(capsys, model, path):
    capsys.readouterr()
    assert main(["predict", str(model), str(path)]) == 0
    out, notes = capsys.readouterr()
    return [tuple(row[:2]) for row in csv.reader(io.StringIO(out))][1:], notes


def test_a_flat_folder_its_zip_and_one_picture(capsys, tmp_path, model):
    folder = tmp_path / "scans"
    folder.mkdir()
    digit(0).save(folder / "=1+1.bmp")
    ImageOps.invert(digit(7)).resize((300, 300)).save(folder / "scan 10.webp")
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    digit(3).rotate(90).save(folder / "Scan 2.JPG", exif=exif)
    for name in ("Thumbs.db", ".DS_Store", "README", "scan 3.png"):
        (folder / name).write_text("no picture")
    expected = [("'=1+1.bmp", "0"), ("Scan 2.JPG", "3"), ("scan 10.webp", "7")]
    rows, notes = predicted(capsys, model, folder)
    assert rows == expected
    assert "not a picture: “.DS_Store”, “README”, “Thumbs.db”." in notes
    assert "could not be read: “scan 3.png”." in notes and "error" not in notes
    with zipfile.ZipFile(tmp_path / "scans.zip", "w") as archive:
        for name in ("scan 10.webp", "README", "Thumbs.db"):
            archive.write(folder / name, name)
    assert predicted(capsys, model, tmp_path / "scans.zip")[0] == expected[2:]
    assert predicted(capsys, model, folder / "Scan 2.JPG")[0] == expected[1:2]
    assert main(["predict", str(model), str(folder / "scan 3.png")])
    assert "“scan 3.png” is not a readable picture." in capsys.readouterr().err


def test_class_subfolders_give_the_error(capsys, tmp_path, model):
    for name, k in [("0/a", 0), ("3/a", 3), ("3/b", 7), ("7/a", 7), ("unsure/a", 0)]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        digit(k).save(tmp_path / f"{name}.png")
    rows, notes = predicted(capsys, model, tmp_path)
    assert len(rows) == 5 and "“unsure”" in notes
    assert "25" in notes and "on the 4 rows" in notes


def test_photos_with_shadows_and_margins(capsys, tmp_path, model):
    rng = np.random.default_rng(0)
    for i, (name, *drawing) in enumerate(CARELESS):
        photo(dragged(*drawing, rng), rng).save(tmp_path / f"{name} ({i}).jpg")
    rows, _ = predicted(capsys, model, tmp_path)
    assert sum(name[0] == label for name, label in rows) >= 15


@pytest.mark.parametrize("method", ["NEAREST", "BILINEAR", "BICUBIC", "LANCZOS"])
def test_an_enlarged_digit_is_seen_as_its_original(method):
    for image in IMAGES[::100]:
        picture = enlarged(image, 3, Image.Resampling[method])
        np.testing.assert_allclose(seen(picture), image, atol=0.06)
        np.testing.assert_allclose(seen(ImageOps.invert(picture)), image, atol=0.06)


@pytest.mark.parametrize("kind", ["texture", "scene", "shirt"])
def test_pictures_that_fill_the_frame_are_only_resampled(kind):
    noise = np.random.default_rng(0).random((40, 24, 24))
    shirt = np.zeros((24, 24))
    shirt[1:23, 6:18] = shirt[2:10, 1:23] = 1
    images = {
        "texture": noise,
        "scene": (4 * ndimage.gaussian_filter(noise, (0, 3, 3)) - 1.5).clip(0, 1),
        "shirt": shirt * (0.6 + 0.2 * noise),
    }[kind]
    dataset = image_dataset(kind, images, ["a", "b"] * 20)
    assert not style_of(dataset).is_ink
    for image in (images[0], 1 - images[1]):
        np.testing.assert_allclose(seen(enlarged(image), dataset), image, atol=0.003)


def test_blurred_and_closely_cropped_plates_are_ink(reference):
    assert style_of(load_images(ImageSource(reference / "plate-digits/images_training.txt"))).is_ink
