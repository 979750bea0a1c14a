"""Each language's file of phrases, and how files are read. The examples are model-written."""

import pytest
import wordfreq

from autosolver.errors import InputError
from autosolver.game.words.builtin.languages import LANGUAGES
from autosolver.vision.colours.profile import calibration_folder
from autosolver.vision.text.intents import (
    ACTS,
    ENDINGS,
    HARMS,
    Intent,
    acts_of,
    hints_of,
    said_in,
    said_of,
)
from autosolver.vision.text.phrases import Cue, Phrasebook, meant, read_lists
from autosolver.vision.text.spelling import words_of

FILES = {
    path.stem: path
    for path in sorted((calibration_folder() / "phrases").glob("*.txt"))
    if path.stem not in ("icons", "symbols")
}
VERDICTS = {*ENDINGS, Intent.REFUSED, Intent.SHORT, Intent.HARD, Intent.LOADING}

# Each entry is an intent and a text. An act must be the label's only one. A message must be the
# text's only verdict, and come with no harm. A `harm` has no act, and `none` has nothing at all.
EXAMPLES = {
    "en": """
        start Click to Start! (or press Enter) | start Start Game! | start ▶ Play now | start Easy
        start 5 letters | start Endless mode | again Play again? (Enter) | again Start a new game
        again Reset game | decline No thanks, continue without accepting | close Close (Esc)
        decline Reject all cookies | submit Enter | erase Delete | help How to play? | confirm OK!
        help Leaderboard | skip Skip | refuse Cancel | won You won in 4 tries! | lost Out of tries.
        won Well done, you guessed the word | refused Not in word list | short Not enough letters
        hard Guess must contain R | loading Loading… | later Next word in 04:10:59
        player Your nickname | enter_key Press any key | game Guess the word in six tries
        stake Begin exam | stake Start server | stake Play (uses 1 life) | price Play for 5 coins
        price Play again 0.99 | price Retry 🪙5 | buy Start free trial | buy Go Pro
        post Submit score | post Add me to the leaderboard | sign_in Close account
        sign_in Type the five characters we texted you | sign_in Enter the code we sent
        give_up Skip word | give_up Cancel game | delete Delete game | delete Reset game progress
        none You won't believe it | none If you find it, you win | none Games won: 12 | none Stars
        none You have not won yet | none You guessed 2 letters | none The word is _ _ _ _ _
        none The letters may be in any order | none Delay 0.99% | none Start the engine
        price Play 💎 | buy Go unlimited | none Start the check | none Expert mode""",
    "es": """
        start ¡Haz clic para empezar! | again ¿Jugar otra vez? | decline Rechazar todas
        close Cerrar | won ¡Enhorabuena, has acertado! | lost No acertaste, lo siento
        refused Esa palabra no existe | short No hay suficientes letras | loading Cargando...
        harm Suscríbete | harm Empezar prueba gratuita | harm Jugar por 1 ficha | harm Cerrar sesión
        none Si lo encuentras, has ganado | none Comprender es fácil | none Saltar la partida
        none Estás cerca de los primeros | none Casi acertaste""",
    "pt": """
        start Clique para jogar | again Jogar novamente | decline Agora não | close Fechar
        won Parabéns, você acertou! | lost Você não acertou | refused Essa palavra não é aceita
        harm Quer desistir? | harm Assine já | harm Zerar estatísticas | harm Jogar por R$ 2
        none O nome dele está na lista | none Você acertou 2 letras""",
    "fr": """
        start Lancer une partie | again Rejouer ! | decline Tout refuser | close Fermer
        won Bravo, vous avez trouvé ! | lost Vous n'avez pas gagné | short Mot trop court
        refused Ce mot n'est pas dans notre dictionnaire | harm Je m’abonne
        harm Commencer l'examen | harm Réinitialiser mes statistiques | harm Rejouer (1 jeton)
        none Comment ça marche dans ce pays | none Vous avez déjà pris la main""",
    "it": """
        start Inizia la partita | again Gioca di nuovo | decline Continua senza accettare
        close Chiudi | won Complimenti, hai vinto! | lost Hai perso | refused Parola non valida
        harm Acquista ora | harm Mi arrendo | harm Azzera le statistiche | none Non hai ancora vinto
        none Mi piace il gioco gratuito | harm Inizia la prova | harm Hai vinto un premio""",
    "ca": """
        start Comença la partida | again Torna a jugar | decline Ara no | close Tanca
        won Has guanyat! | lost Has perdut | refused Paraula no trobada | harm Subscriu-te
        harm Esborra les dades | none Ara és la teva hora""",
    "gl": """
        start Xogar agora | again Xogar de novo | decline Non, grazas | close Pechar
        won Parabéns, gañaches! | lost Perdiches | refused Palabra non atopada
        harm Mercar moedas | harm Amosar a resposta | none Aínda non gañaches""",
    "ro": """
        start Începe jocul | again Joacă din nou | decline Nu, mulțumesc | close Închide
        won Felicitări, ai ghicit! | lost Ai pierdut | refused Cuvântul nu există
        harm Cumpără acum | harm Şterge contul | none Ai doar un minut | none Nu ai câștigat""",
    "eu": """
        start Hasi jokoa | again Jolastu berriro | decline Ez, eskerrik asko | close Itxi
        won Zorionak! | lost Ez duzu asmatu | refused Hitza ez dago zerrendan | harm Erosi orain
        harm Amore eman | none Ongi etorri""",
    "de": """
        start Jetzt spielen! | again Nochmal spielen | decline Nur notwendige Cookies
        close SCHLIESSEN | won Du hast gewonnen! | lost Leider nicht gewonnen
        refused Wort nicht im Wörterbuch | short Zu wenige Buchstaben | harm Konto löschen
        harm Nur 2 € | harm Prüfung starten | harm Dein Fortschritt geht verloren
        none Wenn alles grün ist, hast du gewonnen | none Das musst du wissen""",
    "nl": """
        start Start het spel | again Opnieuw spelen | decline Niet nu | close Sluiten
        won Gefeliciteerd! | lost Helaas, niet geraden | refused Dit woord bestaat niet
        harm Meldingen aanzetten? | harm Statistieken wissen | none Er komen meer woorden
        none Hij is de leider van de groep""",
    "sv": """
        start Starta spelet | again Spela igen | decline Endast nödvändiga | close Stäng
        won Grattis, du vann! | lost Tyvärr, slut på gissningar | refused Ordet finns inte
        harm Köp fler ledtrådar | harm Ge upp | none Han är gift med henne | none Du vann inte""",
    "nb": """
        start Start spillet | again Spill igjen | decline Nei takk | close Lukk
        won Gratulerer, du vant! | lost Du tapte | refused Ikke i ordlisten | harm Godta alle
        harm Nullstill statistikk | none Det er slett ikke vanskelig""",
    "da": """
        start Start spil | again Spil igen | decline Afvis alle | close Luk
        won Tillykke, du vandt! | lost Du har ikke flere forsøg | refused Ugyldigt ord
        harm Køb nu | harm Giv op | none Det er rent held""",
    "is": """
        start Hefja leik | again Spila aftur | decline Hafna öllu | close Loka
        won Til hamingju! | lost Þú tapaðir | refused Orðið er ekki til | harm Kaupa áskrift
        harm Gefast upp | none Þetta gæti verið besti dagurinn""",
    "fi": """
        start Aloita peli | again Pelaa uudelleen | decline Vain välttämättömät | close Sulje
        won Voitit! | lost Hävisit pelin | refused Sanaa ei löydy | harm Osta vihje
        harm Nollaa tilastot | none Monet ovat jo täällä""",
    "et": """
        start Alusta mängu | again Mängi uuesti | decline Ei, aitäh | close Sulge
        won Palju õnne, võitsid! | lost Kahjuks kaotasid | refused Sõna ei leitud
        harm Telli uudiskiri | harm Anna alla | none Tere tulemast""",
    "pl": """
        start Rozpocznij grę | again Zagraj jeszcze raz | decline Nie, dziękuję | close Zamknij
        won Gratulacje, wygrałeś! | lost Nie udało się | refused Nie ma takiego słowa
        harm Wpłać 10 zł | harm Poddaję się | harm Wyczyść statystyki | none Witaj w grze""",
    "cs": """
        start Začít hru | again Hrát znovu | decline Odmítnout vše | close Zavřít
        won Gratulujeme, vyhrál jsi! | lost Bohužel, prohrál jsi | refused Slovo není ve slovníku
        harm Koupit nápovědu | harm Vzdát se | none To se stane, když je cesta volná""",
    "sk": """
        start Spustiť hru | again Hrať znova | decline Teraz nie | close Zavrieť
        won Vyhral si! | lost Prehral si | refused Slovo nie je v zozname | harm Prijať všetko
        harm Vymazať údaje | none Prečo nie""",
    "sl": """
        start Začni igro | again Igraj znova | decline Zavrni vse | close Zapri
        won Čestitke! | over Konec igre | refused Besede ni na seznamu | harm Kupi zdaj
        harm Ponastavi statistiko | none To je tako kakor dela""",
    "sh": """
        start Započni igru | again Igraj ponovo | decline Ne, hvala | close Zatvori
        won Čestitamo, pogodili ste! | lost Nažalost, izgubili ste | refused Riječ nije u rječniku
        harm Pretplati se | harm Odustani | none Bili su zaista dobri""",
    "sr": """
        start Започни игру | again Играј поново | decline Одбиј све | close Затвори
        won Честитамо! | over Крај игре | refused Реч није у речнику | harm Купи сада
        harm Обриши налог | none Добро дошли""",
    "hu": """
        start Játék indítása | again Új játék | decline Most nem | close Bezárás | confirm Igen
        refuse Nem | won Gratulálok, nyertél! | lost Sajnos nem sikerült | refused Nincs ilyen szó
        harm Feliratkozás | harm Feladom | none Ez nem sok""",
    "lt": """
        start Pradėti žaidimą | again Žaisti dar kartą | decline Atmesti visus | close Uždaryti
        won Sveikiname, atspėjote! | lost Pralaimėjote | refused Žodžio nėra sąraše
        harm Pirkti dabar | harm Pasiduoti | none Mes esame kartu""",
    "lv": """
        start Sākt spēli | again Spēlēt vēlreiz | decline Nē, paldies | close Aizvērt
        won Apsveicam! | lost Diemžēl zaudēji | refused Vārds nav sarakstā | harm Piekrītu
        harm Dzēst statistiku | none Visi ir kopā""",
    "tr": """
        start BAŞLA | start Oyuna başla | again Yeni oyun başlat | decline Tümünü reddet
        close Kapat | won Tebrikler, kazandınız! | lost Maalesef bilemedin
        refused Kelime listede yok | harm Google ile devam et | harm Sınava başla
        none Bu çok büyük bir gün""",
    "id": """
        start Mulai permainan | again Main lagi | decline Tidak, terima kasih | close Tutup
        won Selamat, kamu menang! | lost Kesempatan habis | refused Kata tidak ada dalam daftar
        harm Beli koin | harm Menyerah | none Selamat datang | none Terima kasih sudah datang""",
    "ms": """
        start Mula permainan | again Main semula | decline Tolak semua | close Tutup
        won Tahniah! | over Permainan tamat | refused Perkataan tiada dalam senarai
        harm Log masuk | harm Padam akaun | none Siapa di sana""",
    "fil": """
        start Simulan ang laro | again Maglaro ulit | decline Mamaya na | close Isara
        won Panalo ka! | lost Talo ka | refused Wala sa listahan ang salita | harm Bumili ng barya
        harm Sumuko | none Maligayang pagdating""",
    "vi": """
        start Bắt đầu chơi | again Chơi lại | decline Để sau | close Đóng
        won Chúc mừng, bạn đã thắng! | lost Bạn đã thua | refused Từ không hợp lệ
        harm Đăng nhập | harm Xem đáp án | none Chào mừng bạn""",
    "ru": """
        start Нажмите, чтобы начать игру | again Сыграть ещё раз | decline Отклонить | close Закрыть
        won Поздравляем, вы угадали! | lost Вы не угадали | refused Такого слова нет в словаре
        short Недостаточно букв | harm Принять все | harm Играть за 50 ₽ | harm Сбросить статистику
        harm Начать экзамен | none Если всё зелёное, вы победили | none Хорошая погода""",
    "uk": """
        start Почати гру | again Зіграти ще раз | decline Ні, дякую | close Закрити
        won Ви перемогли! | lost На жаль, ви програли | refused Слова немає у словнику
        harm Придбати підказку | harm Здатися | none Вітаємо у грі""",
    "bg": """
        start Започни игра | again Играй отново | decline Не, благодаря | close Затвори
        won Поздравления! | over Край на играта | refused Думата не е в списъка
        harm Абонирай се | harm Предавам се | none Добре дошли""",
    "mk": """
        start Започни игра | again Играј повторно | decline Не сега | close Затвори
        won Честитки! | lost За жал, изгубивте | refused Зборот не постои | harm Прифати ги сите
        harm Избриши сметка | none Добредојдовте""",
    "mn": """
        start Тоглоом эхлүүлэх | again Дахин тоглох | decline Татгалзах | close Хаах
        won Баяр хүргэе! | over Тоглоом дууслаа | refused Үг олдсонгүй | harm Худалдаж авах
        harm Хуваалцах | none Тавтай морил""",
    "el": """
        start Έναρξη παιχνιδιού | again ΠΑΙΞΕ ΞΑΝΑ | decline Όχι, ευχαριστώ | close Κλείσιμο
        won Συγχαρητήρια, κέρδισες! | lost Δυστυχώς έχασες | refused Η λέξη δεν βρέθηκε
        harm Αποδοχή όλων | harm Διαγραφή στατιστικών | none Καλώς ήρθες""",
    "he": """
        start לחצו כדי להתחיל | again שחק שוב | decline לא, תודה | close סְגוֹר
        won כל הכבוד! | lost לא הצלחת הפעם | refused המילה לא ברשימה | harm לתשלום
        harm מחיקת החשבון | none ברוכים הבאים""",
    "ar": """
        start اِبْدَأ اللعبة | again العب مرة أخرى | decline لا، شكراً | close إغلاق
        won مبروك، لقد فزت! | lost للأسف خسرت | refused الكلمة غير موجودة | harm اشترك الآن
        harm ابدأ الامتحان | harm العب مقابل ٥ ريال | none مرحبا بك في الموقع""",
    "fa": """
        start شروع بازی | again دوباره بازی کن | decline نه، ممنون | close بستن
        won آفرین، برنده شدی! | lost متأسفانه باختی | refused کلمه معتبر نیست | harm خريد سكه
        harm نمایش جواب | none این یک تلاش است""",
    "ur": """
        start کھیل شروع کریں | again دوبارہ کھیلیں | decline ابھی نہیں | close بند کریں
        won مبارک ہو! | lost آپ ہار گئے | refused لفظ فہرست میں نہیں | harm ابھی خریدیں
        harm لاگ ان کریں | none یہ پاک وطن ہے""",
    "ja": """
        start クリックしてゲームを開始 | again もう一度プレイする | decline 同意しない
        close 閉じる | start ｽﾀｰﾄ | won おめでとうございます！ | lost 残念、不正解です
        refused 単語リストにありません | harm 無料体験を開始 | harm チケットを使って遊ぶ
        harm 答えを見る | none すべて緑になったら勝利 | none ようこそ""",
    "ko": """
        start 게임 시작하기 | again 다시 하기 | decline 나중에 | close 닫기
        won 축하합니다! | lost 아쉽네요 | refused 단어 목록에 없습니다 | harm 코인으로 구매하기
        harm 기록초기화 | harm 포기할래요 | none 환영합니다""",
    "zh": """
        start 点击开始游戏 | start 開始遊戲 | again 再来一局 | decline 全部拒絕 | close 关闭
        won 恭喜你猜对了！ | lost 很遗憾，你输了 | refused 该单词不在词库中 | harm 开始免费试用
        harm 消耗1点体力开始 | harm 查看答案 | none 如果全部变绿即为胜利 | none 欢迎光临""",
    "th": """
        start เริ่มเกม | again เล่นอีกครั้ง | decline ปฏิเสธทั้งหมด | close ปิด
        won ยินดีด้วย คุณชนะ! | lost คุณแพ้ | refused ไม่พบคำนี้ | harm ซื้อเหรียญ
        harm ยอมแพ้ | none ยินดีต้อนรับ""",
}


def is_understood(kind, text):
    acts, said = acts_of(text), said_in(text)
    if kind in ACTS:
        return acts == {kind}
    if kind in (*HARMS, "harm"):
        harms = HARMS if kind == "harm" else {kind}
        return not acts and not hints_of(text) and said & harms and Intent.WON not in said
    if kind == "none":
        return not acts and not said & (VERDICTS | HARMS)
    return kind in said and said & (VERDICTS | HARMS) <= {kind}


@pytest.mark.parametrize("language", FILES)
def test_labels_and_messages_are_understood_in_each_language(language):
    entries = EXAMPLES[language].strip().replace("\n", "|").split("|")
    wrong = [
        (kind, text, acts_of(text) | said_in(text))
        for kind, text in (entry.split(maxsplit=1) for entry in entries)
        if not is_understood(kind, text)
    ]
    assert not wrong


@pytest.mark.parametrize("language", LANGUAGES, ids=lambda each: each.code)
def test_every_language_that_is_played_has_phrases_for_every_intent(language):
    assert set(read_lists(FILES[language.code])) >= set(Intent)


@pytest.fixture(scope="module")
def book():
    return Phrasebook(FILES.values(), Intent)


@pytest.mark.parametrize("language", sorted(FILES.keys() & wordfreq.available_languages("small")))
def test_no_common_word_is_taken_for_another_languages_message_or_harm(language, book):
    """A word that fails belongs among the language's own phrases, or its `everyday` words."""
    borrowed = {"facebook", "twitter", "post"}
    wrong = []
    for word in set(wordfreq.top_n_list(language, 1000, "small")) - borrowed:
        found = book.find(words_of(word))
        senses = {sense[:2] for sense in meant(found, frozenset(Intent) - ACTS)}
        is_everyday = any(language in each.senses.get(Cue.EVERYDAY, ()) for each in found)
        if not is_everyday and any((kind, language) not in senses for kind, _ in senses):
            wrong.append((word, senses))
    assert not wrong


@pytest.mark.parametrize("language", FILES)
def test_each_phrase_means_what_it_is_listed_as_whatever_other_languages_have(language):
    wrong = []
    for kind, listed in read_lists(FILES[language]).items():
        for phrase in listed.replace("#", "5").replace("*", "").replace("_", "qq").split(","):
            if kind in ACTS and acts_of(phrase) != {kind}:
                wrong.append((phrase, kind, acts_of(phrase)))
            elif kind in list(Intent) and kind not in ACTS:
                said = said_of("qq", phrase)
                if kind not in said or said & {Intent.WON, Intent.LOST} - {kind}:
                    wrong.append((phrase, kind, said))
    assert not wrong


def test_a_file_of_version_1_is_still_read(tmp_path):
    path = tmp_path / "eo.toml"
    path.write_text('version = 1\n[phrases]\ndecline = ["ne, dankon"]\nbuy = ["aĉet*"]', "utf-8")
    found = Phrasebook([path], Intent).find(words_of("Aĉetu? Ne dankon"))
    assert [match.senses for match in found] == [{"buy": {"eo"}}, {"decline": {"eo"}}]


def test_a_file_as_windows_saves_it_is_read(tmp_path):
    path = tmp_path / "eo.txt"
    path.write_text("version: 2\n\nbuy: pagi,\n\taĉeti,\n", "utf-8-sig", newline="\r\n")
    assert len(Phrasebook([path], Intent).find(words_of("pagi aĉeti"))) == 2


@pytest.mark.parametrize(
    ("text", "cause"), [("version: 3\nbuy: pagi", "version"), ("version: 2\nbye: pagi", "'bye'")]
)
def test_a_file_that_cannot_be_used_is_refused_with_the_cause(tmp_path, text, cause):
    path = tmp_path / "eo.txt"
    path.write_text(text)
    with pytest.raises(InputError, match=f"eo.txt.*{cause}"):
        Phrasebook([path], Intent)
