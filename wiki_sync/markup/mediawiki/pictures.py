"""The words of a picture's or a category's link, in the languages that most wikis are kept in.

In any other language such a link is read as one to a page elsewhere, and the wiki is asked to show it.
"""

import re

ALIGNMENTS = ("left", "right", "center")

_NAMESPACES = {
    "file": "file image datei bild fichier archivo imagen immagine bestand afbeelding plik grafika ficheiro "
    "imagem arquivo файл изображение зображення fil billede bilde tiedosto kuva soubor fájl kép "
    "ファイル 画像 文件 图像",
    "category": "category kategorie catégorie categoría categoria categorie kategoria категория категорія "
    "kategori luokka kategória カテゴリ 分类",
    "media": "media medium média medio multimédia mídia медиа медіа メディア 媒体",
}
_FLAGS = {
    "frame": "thumb thumbnail mini miniatur vignette miniaturadeimagen miniatura miniatuur mały "
    "miniaturadaimagem мини миниатюра міні мініатюра miniatyr pienoiskuva pienois náhled bélyegkép "
    "サムネイル 缩略图 frame framed enframed "
    "gerahmt cadre encadré marco riquadrato omkaderd ramka commoldura",
    "right": "right rechts droite derecha destra prawo direita справа праворуч höger høyre oikea vpravo "
    "jobbra 右",
    "left": "left links gauche izquierda sinistra lewo esquerda слева ліворуч vänster venstre vasen vlevo "
    "balra 左",
    "center": "center centre zentriert centré centro gecentreerd centruj центр centrerad sentrer keski střed "
    "középre 中央 居中",
    "other": "none ohne néant frameless rahmenlos sans_cadre sinmarco senza_cornice kaderloos bezramki "
    "semmoldura безрамки ramlös border rand bordure borde bordo borda baseline sub sup super top text-top "
    "bottom text-bottom middle upright hochkant redresse verticale rechtop page",
}
_SETTINGS = {
    "link": "link verweis lien enlace koppeling verwijzing ligação ссылка посилання länk lenke linkki odkaz",
    "alt": "alt alternativtext альт",
    "frame": "thumb thumbnail mini",
    "other": "page seite class klasse lang upright hochkant redresse verticale rechtop lossy",
}
_NAMESPACE, _FLAG, _SETTING = (
    {word: meaning for meaning, words in table.items() for word in words.split()}
    for table in (_NAMESPACES, _FLAGS, _SETTINGS)
)
_WIDTH = re.compile(r"\d{0,5}(?:x\d+)? ?(?:px|пкс)")
_FACTOR = re.compile(r"(?:upright|hochkant|page) [\d.]+")


def namespace_of(target: str) -> str | None:
    """`file`, `category` or `media`."""
    prefix, colon, _ = target.partition(":")
    return _NAMESPACE.get(prefix.strip().lower()) if colon else None


def picture_option(text: str) -> tuple[str, str] | None:
    """What a part of a picture's link sets, and to what. None for a caption."""
    name, equals, value = text.partition("=")
    if meaning := (_SETTING if equals else _FLAG).get(name):
        return meaning, value
    return ("width", text) if _WIDTH.fullmatch(text) else ("other", "") if _FACTOR.fullmatch(text) else None
