import json
from pathlib import Path

import numpy as np
import pytest
from lyco_training.errors import InputError
from lyco_training.labels.photos import Photo, classes_of, read_rgb
from lyco_training.labels.read import read_labels, renamed
from lyco_training.labels.rle import decode_mask, encode_mask
from lyco_training.labels.split import hold_out
from PIL import Image

# Every format below draws the same two rectangles on a photo of 40 by 20 px.
SHAPES = {"fruit": (4, 2, 24, 18), "萼片": (30, 5, 38, 10)}


def corners(name):
    left, top, right, bottom = SHAPES[name]
    return [left, top, right, top, right, bottom, left, bottom]


def mask_of(name):
    left, top, right, bottom = SHAPES[name]
    mask = np.zeros((20, 40), np.uint8)
    mask[top:bottom, left:right] = 1
    return mask


def save_photo(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGB", (40, 20)).save(path)


def save_json(path, content, encoding="utf-8"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(content, ensure_ascii=False), encoding)
    return path


def coco(segmentation=lambda name: [corners(name)], **image):
    return {
        "images": [{"id": 7, "file_name": "a.jpg", "width": 40, "height": 20, **image}],
        "categories": [{"id": i, "name": name} for i, name in enumerate(SHAPES)],
        "annotations": [
            {"image_id": 7, "category_id": i, "segmentation": segmentation(n)} for i, n in enumerate(SHAPES)
        ],
    }


def plain_runs(name):
    edges = np.flatnonzero(np.diff(mask_of(name).ravel("F"))) + 1
    return {"size": [20, 40], "counts": np.diff([0, *edges, 800]).tolist()}


def via(attributes=lambda name: {"kind": name}, regions=list):
    shapes = {n: {"name": "polygon", "all_points_x": corners(n)[::2], "all_points_y": corners(n)[1::2]} for n in SHAPES}
    listed = regions([{"shape_attributes": shape, "region_attributes": attributes(n)} for n, shape in shapes.items()])
    return {"a.jpg123": {"filename": "a.jpg", "regions": listed}, "b.jpg4": {"filename": "b.jpg", "regions": []}}


def beside(content, encoding="utf-8"):
    def write(folder):
        save_photo(folder / "a.jpg")
        return save_json(folder / "labels.json", content, encoding)

    return write


def laboro(folder):
    save_photo(folder / "train" / "a.jpg")
    return save_json(folder / "annotations" / "train.json", coco())


def yolo(folder, images="images/train", labels="labels/train", lines=None):
    save_photo(folder / images / "a.jpg")
    (folder / labels).mkdir(parents=True)
    shares = [" ".join(map(str, [i, *(np.array(corners(name)) / ([40, 20] * 4))])) for i, name in enumerate(SHAPES)]
    (folder / labels / "a.txt").write_text("\r\n".join(lines or shares) + "\r\n\r\n", "utf-8-sig")
    (folder / "data.yaml").write_text("names:\n  0: fruit\n  1: 萼片\n", "utf-8")
    return folder


def masks(folder, values=(1, 2), names="1 fruit\n2 萼片\n"):
    save_photo(folder / "images" / "a.jpg")
    (folder / "masks").mkdir()
    painted = sum(np.multiply.outer(mask_of(name), value) for name, value in zip(SHAPES, values, strict=True))
    Image.fromarray(painted.astype(np.uint8)).save(folder / "masks" / "a.png")
    (folder / "classes.txt").write_text(names, "utf-8")
    return folder


FORMATS = {
    "COCO polygons": beside(coco()),
    "COCO packed runs": beside(coco(lambda name: encode_mask(mask_of(name)))),
    "COCO plain runs": beside(coco(plain_runs)),
    "COCO with a byte-order mark": beside(coco(), "utf-8-sig"),
    "COCO in UTF-16": beside(coco(), "utf-16"),
    "COCO with another computer's paths": beside(coco(file_name="C:\\Photos\\a.jpg")),
    "Laboro Tomato": laboro,
    "VIA 2 annotations": beside(via()),
    "VIA 2 project": beside({"_via_settings": {}, "_via_img_metadata": via()}),
    "VIA 1": beside(via(regions=lambda regions: dict(enumerate(regions)))),
    "VIA check boxes": beside(via(lambda name: {"Class": {name: True}, "note": "x"})),
    "YOLO": yolo,
    "YOLO by its YAML file": lambda folder: yolo(folder, "train/images", "train/labels") / "data.yaml",
    "numbered masks": masks,
    "coloured masks": lambda folder: masks(folder, ((255, 0, 0), (0, 128, 0)), "#ff0000 fruit\n#008000 萼片"),
}


def assert_rectangles(photos):
    (photo,) = photos
    assert classes_of(photos) == list(SHAPES)
    for annotation in photo.annotations:
        assert np.array_equal(
            decode_mask(annotation.segmentation, photo.height, photo.width), mask_of(annotation.label)
        )


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_gives_the_same_masks_and_converts_to_coco(name, tmp_path, run):
    labels = FORMATS[name](tmp_path / "set")
    assert_rectangles(read_labels(labels))
    run("convert", labels, tmp_path / "elsewhere" / "coco.json")
    assert_rectangles(read_labels(tmp_path / "elsewhere"))


def test_a_box_is_not_taken_for_an_outline(tmp_path):
    (photo,) = read_labels(yolo(tmp_path, lines=["0 0.5 0.5 0.5 0.5"]))
    rows, columns = np.nonzero(decode_mask(photo.annotations[0].segmentation, 20, 40))
    assert (columns.min(), rows.min(), columns.max(), rows.max()) == (10, 5, 29, 14)
    assert not photo.annotations[0].is_outline


def test_labels_are_of_the_upright_photo(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.new("RGB", (20, 40)).save(tmp_path / "a.jpg", exif=exif)
    photos = read_labels(save_json(tmp_path / "labels.json", coco()))
    assert_rectangles(photos)
    assert read_rgb(photos[0].path).shape == (20, 40, 3)


FAULTS = {
    "was labelled at 20×40 px, but is 40×20": beside(coco(width=20, height=40)),
    "no photo of that name": beside(coco(file_name="gone.jpg")),
    "three or more points": beside(coco(lambda name: [[1, 2, 3, 4]])),
    "not the size of its photo": beside(coco(lambda name: {"size": [20, 40], "counts": [5, 9000]})),
    "lacks the field 'categories'": beside({"images": []}),
    "neither COCO nor VGG": beside([1, 2]),
    "attributes colour, size": beside(via(lambda name: {"colour": "red", "size": "big"})),
    "a.txt, line 1: class 5 has no name": lambda folder: yolo(folder, lines=["5 0.5 0.5 0.1 0.1"]),
    "shares of the photo": lambda folder: yolo(folder, lines=["0 20 10 5 5"]),
    "value 2, which classes.txt does not name": lambda folder: masks(folder, names="1 fruit"),
    "holds no labels": lambda folder: folder,
}


@pytest.mark.parametrize("cause", FAULTS)
def test_bad_labels_are_refused_with_their_cause(cause, tmp_path):
    with pytest.raises(InputError, match=cause):
        read_labels(FAULTS[cause](tmp_path))


def test_classes_are_merged_and_dropped(tmp_path):
    photos = read_labels(beside(coco())(tmp_path))
    assert [a.label for a in renamed(photos, ["萼*=", "*=tomato"])[0].annotations] == ["tomato"]
    with pytest.raises(InputError, match="matches none of fruit, 萼片"):
        renamed(photos, ["ruler="])


def test_whole_blocks_of_time_are_held_out():
    kept, held = hold_out([Photo(Path(f"IMG_{number}.jpg"), 1, 1) for number in range(100, 0, -1)], 0.2)
    assert [int(photo.path.stem[4:]) for photo in held] == [
        end - i for end in (25, 50, 75, 100) for i in (4, 3, 2, 1, 0)
    ]
    assert len(kept) == 80
    assert not set(kept) & set(held)


def test_a_stations_export_is_held_out_by_lot():
    photos = [Photo(Path(f"{number}.jpg"), 1, 1, lot=f"L{number % 5}") for number in range(50)]
    assert [photo.lot for photo in hold_out(photos, 0.2)[1]] == ["L4"] * 10
    assert len(hold_out([Photo(photo.path, 1, 1, lot="only") for photo in photos], 0.2)[1]) == 10
