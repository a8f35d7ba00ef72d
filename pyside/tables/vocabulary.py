"""The words that people use in tables for marks, gaps, totals and kinds of column."""

import re
import unicodedata


def folded(text: str) -> str:
    """Remove what typists vary: width, case, spaces and emoji selectors."""
    return re.sub(r"[\s\ufe0e\ufe0f]", "", unicodedata.normalize("NFKC", text)).casefold()


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


MISSING = _words("na n/a #n/a <na> n.a. nan null . - － – — ― ー ? 欠損 欠測 ｎａ")

YES = _words("○ 〇 ◯ ⚪ ⭕ ● ⚫ ✓ ✔ ☑ ✅ レ 1 yes y true t はい あり 有 有り")
NO = _words("× ✕ ✖ ✗ ✘ ❌ ☐ - ‐ − – — ― ー 0 no n false f いいえ なし 無 無し") | {""}
# Letters stand in for symbols, but which way depends on the rest of the table.
CIRCLE_LETTER, CROSS_LETTER = "o", "x"
AGAINST_CROSS = _words("○ 〇 ◯ ● ⭕ × ✓ ✔") | {CIRCLE_LETTER}

# Sums are left out wherever they stand. Statistics are left out at the foot of the table, and
# elsewhere only if the numbers agree, since "average" can be a rating.
SUM = r"(grand|sub|column|row)?[ -]?totals?|sums?|summe|gesamt|(総|合|小|総合)\s*計|計"
STATISTIC = (
    r"means?|average|avg|median|std\.?( ?dev\.?)?|standard (deviation|error)|variance|minimum"
    r"|maximum|mittelwert|standardabweichung|平均値?|中央値|標準(偏差|誤差)|分散|最[大小]値?|全体"
    r"|(人|件|度|回答者?)数"
)
# Also people, states or countries.
SHORT_STATISTIC = r"s\.?d|s\.?e\.?m?|var|cv|min|max|range|iqr|n|count"
# Found anywhere in a label or a name, as in "Group mean" and 男性計.
SUMMARY = r"(^|[^a-z])((sub)?total|sum|mean|average|avg|ave|overall|all)([^a-z]|$)|計|平均|全体"
# Also the name of a company, or of a person.
DOUBTFUL_SUMS = _words("total sum")

FOOTNOTE = re.compile(r"(?i)[#*※†]|```|[(（]?(注|出典|出所|資料|備考|単位)|(notes?|sources?)\b")

UNIT = (
    r"%|％|[kmµμ]?g|[kcmµμ]?m[23²³]?|[md]?[lL]|m?s|sec|min|h|kgf|N|Nm|mmHg|bpm|kcal|°[CF]?|℃"
    r"|lbs?|in|ft|km/h|m/s|kg/m[2²]|years?|yrs?|USD|EUR|JPY|[$€£¥￥]|円|歳|才|点|回|秒|分|人|個|度"
    r"|ｃｍ|ｋｇ|㎝|㎏"
)

# Column names, matched whole after `folded`.
IDENTIFIER = re.compile(
    r"[pu]?id|.*[^a-z]id|(subj(ect)?|patient|pt|person|participant|sample|user|student|respondent"
    r"|customer|case|record|chart|study|id)[_.-]?(id|no\.?|nr\.?|number|#)|.*[^ -~]no\.?|.*番号"
    r"|.*コード|.*nummer|code|#|mrn|zip(code)?|post(al)?code|row\.?names?|unnamed:0"
)
# These name an identifier only at the left of the table: NO is also a gas.
LEADING_IDENTIFIER = re.compile(
    r"no\.?|nr\.?|index|row|x|obs|case|subject|patient|person|participant|respondent|sample|user"
    r"|customer|student|name|被験者|回答者|対象者|患者|症例|サンプル|人|氏名|名前"
)
# Found anywhere in a name as it is written. Heights of 58, 59, 60 can be told from record numbers
# in no other way.
QUANTITY = re.compile(
    r"(?i)(^|[^a-z])(age|height|weight|length|width|depth|size|area|volume|mass|dist(ance)?|speed"
    r"|time|duration|temp(erature)?|pressure|dose|conc(entration)?|score|points|rank(ing)?|price"
    r"|cost|income|salary|sales|population|alter|größe|gewicht|âge|taille|poids|edad|peso)([^a-z]|$)"
    r"|年齢|月齢|身長|体重|[長高重深速]さ|距離|面積|時間|[温濃速湿]度|気温|血圧|得点|点数|順位|価格"
    rf"|金額|[年月]収|売上|人口|量|(?-i:[(\[（]({UNIT})[)\]）])"
)
QUESTION = re.compile(r"(q|question|item|v|問|設問|質問|項目)[_.-]?\d.*")
ITEM = re.compile(r"(item|product|category|項目|商品|品目|アイテム|カテゴリー?).*")
# The codes may be explained in brackets, as in "sex (1 = male)".
GROUP = re.compile(r"(group|class|cluster|cohort|segment|.*群|グループ|クラス|組)([(\[].*)?")
DEMOGRAPHIC = re.compile(r"(sex|gender|species|性別?|年代)([(\[].*)?")
DATE = re.compile(r"(.*[_.-])?(date|timestamp)|日付|日時|.*年月日|(測定|調査|回答)日")
# These name a date only if the numbers could be dates: 歩数/日 is a rate.
PERHAPS_DATE = re.compile(r"date.*|.*(?<!candi)date|dob|.*birth(day)?|datum|.*[^/]日")
REMARKS = re.compile(r"notes?|comments?|remarks?|memo|備考|メモ|コメント|自由記述")


def is_called_group(key: str) -> bool:
    return bool(GROUP.fullmatch(key) or DEMOGRAPHIC.fullmatch(key))
