"""What a column's name says about its role."""

import re
import unicodedata
from functools import lru_cache


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


TRUTH = _set(
    """actual actuals truth true ytrue gold golden ground groundtruth gt observed obs reference
    expected ytest reel real vrai verite ist tatsachlich wahr verdadero"""
)
LABEL = _set(
    """label labels target targets y class classes outcome response klasse classe clase
    etiqueta etiquette cible ziel"""
)
OUTCOME = _set(
    """churn churned attrition fraud default defaulted survived died death spam diagnosis diagnostic
    disease cancer converted conversion clicked purchased status result event sentiment"""
)
# What describes a case, and is hardly ever what a model is asked to predict unless it says so.
ATTRIBUTE = _set(
    """sex gender male female race ethnicity region country state city zip site store branch
    language channel plan cohort group segment fold split partition dataset weekday month year"""
)
PREDICTED = _set(
    """pred preds predict predicted prediction predictions ypred yhat hat scored into guess
    estimate estimated fitted classified forecast output decision vorhersage prognose predit
    prediccion predicho"""
)
# Said of a person's answer as often as of a model's.
EITHER_SIDE = _set("decision output classified risk")
SCORE = _set(
    """score scores yscore prob probs proba probas yprob probability probabilities p pr ip phat
    confidence conf certainty logit logits odds risk likelihood propensity margin posterior softmax
    distribution probabilite probabilidad probabilidade probabilita wahrscheinlichkeit puntuacion"""
)
MODEL = _set(
    """model models baseline challenger champion classifier clf ensemble xgb xgboost lgb lgbm
    lightgbm catboost gbm boosting rf forest tree logistic logreg lr glm svm svc knn mlp nn neural
    bayes bert"""
)
# A column that says which model wrote each row, and one that says when a case was seen again.
WHICH_MODEL = _set(
    """model models classifier algorithm estimator learner method config wflow workflow modelo
    modell modele модель 模型"""
)
PERSON = _set(
    """customer client patient subject user account person participant student member employee
    household speaker paciente cliente usuario kunde пациент клиент 患者 用户 客户"""
)
OCCASION = _set(
    """date time timestamp day week month quarter year period visit wave encounter session fold
    split repeat repetition rep resample eye side view slice frame rater reader annotator trial"""
)
STEP = _set("epoch epochs step iteration iter checkpoint")
# The parts that a data set is split into, and the names of a column that holds them.
TRAINING = _set(
    """train training trainset trainval trn tr derivation insample entrenamiento treino treinamento
    entrainement apprentissage обучение обучающая 训练 训练集"""
)
DEVELOPMENT = _set("dev development")
TUNING = _set(
    """validation valid val va validate dev tune tuning calibration validacion validacao валидация
    验证集"""
)
HELD_OUT = _set(
    """test testing testset tst te holdout held oot oof external outofsample eval evaluation prueba
    teste тест тестовая 测试集"""
)
SPLIT = _set("split partition subset")
CONFIDENCE = _set("confidence conf certainty")
PROBABILITY = _set("p prob probs proba probas probability probabilities")
PER_CLASS = _set("distribution probabilities probs probas")
RAW = _set("logit logits log raw margin")
MARGIN = _set("logit logits margin margins logodds")
NEGATION = _set("no not non")
IDENTIFIER = _set("id ids uuid guid key index idx row rowid rownames inst unnamed")
ROW_NUMBER = _set("index idx row rownames unnamed level inst no column 0 1")
# Columns that exporters write beside the scores.
COUNT = _set("count counts cnt n freq frequency")
AMOUNT = COUNT | _set("weight weights")
BOOKKEEPING = AMOUNT | _set("fold resample split date time timestamp version")
SPENT = _set("cost price usd latency tokens seconds duration")
RANKED = _set("rank decile")
DERIVED = RANKED | _set("threshold cutoff error residual loss correct std sd se lower upper")
FEATURE = _set("x f v feature features feat var variable attribute pc")
ROLE = TRUTH | LABEL | PREDICTED | SCORE
# These also start the names of features: "gold_member", "real_estate".
EVERYDAY = _set("gold golden ground real reference expected")
TOTAL = re.compile(
    r"(grand |sub)?(totals?|totaal|totale|sum|summe|somme|suma|gesamt\w*"
    r"|average|avg|mean|overall)\b\W*",
    re.IGNORECASE,
)
# Each name is asked about many times; this is room for all of the widest table's.
_NAMES_KEPT = 2**13
_GLUED_WORDS = "|".join(word for word in sorted(ROLE | OUTCOME) if len(word) > 3)
_GLUED = re.compile(f"({_GLUED_WORDS})({_GLUED_WORDS})")


@lru_cache(_NAMES_KEPT)
def normalize_name(name: str) -> str:
    """Return a name in lower case, with camelCase humps and underscores as spaces."""
    humps = re.sub(r"(?<=[a-z\u3040-\u9fff])(?=[A-Z])", " ", unicodedata.normalize("NFC", name))
    return " ".join(humps.casefold().replace("_", " ").split())


def words(name: str) -> list[str]:
    """Split a name into lower-case words without accents.

    >>> words("P (Réel=yes)"), words("rawPrediction_1")
    (['p', 'reel', 'yes'], ['raw', 'prediction', '1'])
    >>> words("TRUELABEL")
    ['true', 'label']
    """
    return list(_words(name))


@lru_cache(_NAMES_KEPT)
def _words(name: str) -> tuple[str, ...]:
    letters = unicodedata.normalize("NFKD", normalize_name(name))
    plain = "".join(c for c in letters if not unicodedata.combining(c))
    return tuple(part for word in re.findall(r"[^\W\d]+|\d+", plain) for part in _unglued(word))


def _unglued(word: str) -> tuple[str, ...]:
    glued = _GLUED.fullmatch(word)
    return glued.groups() if glued else (word,)


def says(name: str, vocabulary: frozenset[str]) -> bool:
    return not vocabulary.isdisjoint(_words(name))


def subject(name: str) -> list[str]:
    """Return the words of a name that are not about its role: "xgb" in "xgb_pred_label"."""
    return [word for word in words(name) if word not in ROLE]
