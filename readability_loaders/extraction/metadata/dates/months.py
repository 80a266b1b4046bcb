"""Month names in the main European languages, in the cases and short forms that dates use."""

from readability_loaders.extraction.metadata.values import word_set

_NAMES = (
    """january jan januar jänner jaenner jän janvier janv enero ene gennaio gen janeiro januari gener
    stycznia styczeń sty ledna leden januára január ianuarie ian tammikuuta ocak января январь янв січня
    януари ιανουαρίου ιαν siječnja sausio jaanuar janvāris""",
    """february feb febr februar feber février fevrier févr fév febrero febbraio fevereiro fev februari
    febrer lutego luty lut února únor februára február februarie helmikuuta şubat февраля февраль фев
    лютого февруари φεβρουαρίου φεβ veljače vasario veebruar februāris""",
    """march mar märz maerz mär mrz mars marzo março maart mrt marts març marca marzec března březen
    március márc martie maaliskuuta mart марта март мар березня μαρτίου μαρ ožujka kovo märts""",
    """april apr avril avr abril abr aprile kwietnia kwiecień kwi dubna duben apríla április ápr aprilie
    huhtikuuta nisan апреля апрель апр квітня април απριλίου απρ travnja balandžio aprill aprīlis""",
    """may mai mayo maggio mag maio mei maj maig maja května květen mája május máj toukokuuta mayıs мая
    май травня μαΐου μαίου svibnja gegužės maijs""",
    """june jun juni juin junio giugno giu junho juny czerwca czerwiec cze června červen júna június jún
    iunie iun kesäkuuta haziran июня июнь июн червня юни ιουνίου ιουν lipnja birželio juuni jūnijs""",
    """july jul juli juillet juil julio luglio lug julho juliol lipca lipiec lip července červenec júla
    július júl iulie iul heinäkuuta temmuz июля июль июл липня юли ιουλίου ιουλ srpnja liepos juuli
    jūlijs""",
    """august aug août aout agosto ago augustus augusti agost sierpnia sierpień sie srpna srpen augusta
    augusztus elokuuta ağustos августа август авг серпня αυγούστου αυγ kolovoza rugpjūčio augusts""",
    """september sep sept septembre septiembre setiembre settembre set setembro setembre września wrzesień
    wrz září septembra szeptember szept septembrie syyskuuta eylül сентября сентябрь сен сент вересня
    септември σεπτεμβρίου σεπ rujna rugsėjo septembris""",
    """october oct oktober okt octobre octubre ottobre ott outubro out października październik paź října
    říjen októbra október octombrie lokakuuta ekim октября октябрь окт жовтня октомври οκτωβρίου οκτ
    spalio oktoober oktobris""",
    """november nov novembre noviembre novembro listopada listopad lis listopadu novembra noiembrie
    marraskuuta kasım ноября ноябрь ноя нояб листопада ноември νοεμβρίου νοε studenog studenoga lapkričio
    novembris""",
    """december dec dezember dez décembre decembre déc diciembre dic dicembre dezembro desember des
    desembre grudnia grudzień gru prosince prosinec decembra decembrie joulukuuta aralık декабря декабрь
    дек грудня декември δεκεμβρίου δεκ prosinca gruodžio detsember decembris""",
)

MONTHS = {name: month for month, names in enumerate(_NAMES, 1) for name in names.split()}
CROATIAN_MONTHS = {**MONTHS, "listopada": 10, "listopad": 10, "lis": 10, "lip": 6}
"""The months in Croatian, where "listopad" is October and not, as in Polish, November."""

WEEKDAYS = word_set(
    """monday tuesday wednesday thursday friday saturday sunday mon tue tues wed thu thur thurs fri sat sun
    montag dienstag mittwoch donnerstag freitag samstag sonntag mo di mi do fr sa so lundi mardi mercredi
    jeudi vendredi samedi dimanche lunes martes miércoles jueves viernes sábado domingo lunedì martedì
    mercoledì giovedì venerdì sabato domenica maandag dinsdag woensdag donderdag vrijdag zaterdag zondag"""
)
