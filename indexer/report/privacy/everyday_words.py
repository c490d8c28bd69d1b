"""Words that tell nothing about who wrote them. A class of two has no others to learn them from."""

_GRAMMAR = """
    a about above across after again against all almost alone along already also although always am among an and another
    any anybody anyone anything anyway apart are aren around as at away back be because been before behind being below
    beside besides between beyond both but by can cannot could couldn did didn do does doesn doing don done down during
    each earlier eight either else elsewhere enough even ever every everybody everyone everything except far few fewer
    first five for four from further had has hasn have haven having he hence her here him his how however i if in inside
    instead into is isn it its itself just last later least less ll many may maybe me might more most much must my
    neither never next nine no nobody none nor not nothing now of off often ok okay on once one only onto or other
    others otherwise our out outside over own per perhaps please quite rather re really same second seven several shall
    she should shouldn since six so some somebody someone something sometimes still such ten than that the their them
    themselves then there therefore these they third this those though three through throughout thus to together too
    toward twice two under unless until up upon us usually ve very via was wasn we well were what whatever when whenever
    where whether which while who whole whom whose why will with within without won would yes yet you your zero
"""
_COURSEWORK = """
    able absolute accept access accord account action active actual actually add address adjacent adjust advance age
    agree algorithm align alike alive allocate allow alphabet alternative amount angle animal answer appear append apply
    approach arbitrary area argument arithmetic array arrive ascend ask assign assignment assume attack attempt
    attribute author auto automatically available average avoid axis backtrack backward bad balance bank bar base basic
    become begin beginning behavior behaviour belong best better big bigger biggest binary bit blank block board body
    book border borrow bottom bound boundary box bracket branch breadth break broken brute bubble bucket buffer bug
    build built button buy byte cache calculate calculation calculator call came cancel candidate capacity capital car
    card care carry case cast catch category cause cell center centre certain chain change character cheap check child
    children choice choose chosen circle circular city clean clear click client clock clone close closest code coin
    collision color colour column combination combine come command comment commit common compare comparison compile
    complete completely complex compress compute condition config configuration confirm connect connection consecutive
    consider constant construct constructor contain content context continue control conversion convert coordinate copy
    corner correct correctly correspond cost count counter course cover create credit cross current currently cursor
    customer cut cycle damage data database date day dead deal debug decide decimal deck declare decode decrease
    decrement decrypt deep default define definition degree delete demo denominator depend deposit depth dequeue descend
    describe description design destination detail detect determine diagonal dice dictionary differ difference different
    digit direct direction directly directory discount display distance divide division divisor document double draw
    drive drop due dummy duplicate dynamic early easy edge edit editor effect efficient element employee empty enable
    encode encounter encrypt end enemy engine enqueue ensure enter entire entry equal equation equivalent error escape
    estimate evaluate event exact exactly example exceed exception exchange exclusive execute exercise exist exit expand
    expect explain explore exponent expression extend extra extract face fact factor factorial fail failure fall false
    fast faster feature feed fetch fibonacci field figure file fill filter final find fine finish fit fix flag flip
    float flow folder follow following force forget form formula forward found fraction frame free frequency front
    frontier full fully function future game gap gave general generate generator generic give given global go goal goes
    going gone good got grade graph great greater greatest greedy greet grid group grow guard guess half hand handle
    handler happen hard hash head header health heap height hello help helper heuristic hidden hide high higher highest
    hint history hit hold home homework horizontal host hour idea identical identify ignore illegal image immediate
    immediately implement implementation import important impossible improve include inclusive incorrect increase
    increment independent index indicate indices infinite info information initial initialise initialize initially inner
    input insert insertion instance instruction integer interest interface intern internal intersect interval invalid
    invariant inventory inverse invert invoke issue item iterate iteration iterative job join jump keep kept key
    keyboard kind know known lab label language large larger largest late latest launch layer lazy lead leaf leave
    leaves left legal length let letter level library life light like likely limit line linear link list listen literal
    little live load local locate location lock log logic login long longer longest look lookup loop lose loss lost lot
    low lower lowest machine made magic main maintain make manage manager manual manually map mark marker mask match
    math matrix matter max maximum maze mean meaning measure median meet member memo memory menu merge message method
    middle min mind minimum minus minute mirror miss mistake mix mode model modify module modulo money month mouse move
    movement multiple multiply name natural near nearest necessary need negative neighbor neighbour nest network new
    node noise non normal normalize note notice null number numerator numeric object obtain occupy occur occurrence odd
    offer offset old older open operand operate operation operator opponent opposite optimal optimize option optional
    order origin original outer output overall overflow overlap overwrite owner package pad page paint pair palindrome
    panel paper parameter parent parse parser part partial particular partition partly partner pass password past path
    pause pay payment penalty people percent percentage perform perimeter permutation person phase phone phrase pick
    picture piece pivot pixel place plain plan play player plus point pointer pool port position positive possible post
    power practice precision prefer prefix prepare present press prevent previous previously price primary prime print
    priority private probability probably problem proceed process produce product program programming progress project
    prompt proper properly property provide public purpose push put puzzle quadratic quantity query question queue quick
    quit quote quotient radius raise ran random randomly range rank rare rate ratio raw reach reachable read ready real
    reason receive recent record recurse recursion recursive recursively redo reduce refer reference region register
    regular reject relate relative relax release remain remainder remember removal remove rename render reorder repeat
    replace replacement report represent representation request require reserve reset resize resolve resource respective
    respectively response rest restart restore result resume retrieve retry return reuse reverse review right ring road
    role roll room root rotate rotation round route row rule run safe said salary sale sample satisfy save say scale
    scan schedule school score screen search section security see seed seem seen segment select selection sell send
    sense sent sentence sentinel separate separator sequence series serve server service session set setting setup shape
    share shift shop short shorter shortest show shown shrink side sieve sign signal similar simple simplify simply
    simulate simulation single site situation size skip sleep slice slide slope slot slow small smaller smallest
    solution solve solver sorry sort sound source space span special specific specify speed spell spend split spot
    square stack stage stand standard start state statement status stay step stop storage store straight strategy stream
    strict string structure stub student study style sub subject submit subset subtract subtree succeed success
    successful successfully successor suffix suit sum summary supply support suppose sure swap switch symbol symmetric
    syntax system tab table tag tail take taken talk target task tax teacher team tell temperature template temporary
    term terminal terminate test text thank theory thing think thought thread threshold throw tick ticket tie tile time
    timeout title today todo toggle token told took tool top total touch track train transaction transfer transform
    translate transpose travel traversal traverse treat tree trial triangle trick trie trigger triple trivial true try
    turn tutor type undo union unique unit unknown unlock unsorted unused unvisited update upper url usage use useful
    user usual utility valid validate validation value variable various vector vehicle verify version vertex vertical
    vertices view visit volume vote vowel wait walk wall want warn warning watch water way weak web week weight welcome
    went wide width win window winner withdraw word work worker world worst wrap wrapper write writing written wrong
    wrote year zone
"""
_ABBREVIATIONS = """
    acc adj ans app arg arr aux avg bfs bool br buf bw calc ch cmd cmp cnt col cols coord cpu csv ctx cur curr db dec
    del desc dest dfs diff dir dist div dp dst dx dy elem eof eps eq eval expr ff fib fixme fn freq func gui hex html
    http https hw id ids idx impl inc inf init iter json lcm len lhs lib loc lst mat mem mid misc msg mul nd nth num obj
    op opt params pdf pos pq pre prev prob proj ptr pw qty rand rd rec rect ref rem res ret rev rgb rhs rnd sb sc seq
    sol src st std stdin stdout str sz temp th tmp tok txt ui utils val vec vis www xml zip
"""
_OUR_MESSAGES = """
    afresh alternate ambiguous analysis archive artemis attachment autograder autolab backup bindgen blackboard
    brightspace bundle canvas checked class classroom collection compiled compiler compressed conflict copied cpp crash
    dry shallow unshallow sample vite react dotnet android studio
    crc damaged deadline denied dependency designer dismiss django documentation docx dolos download encrypted ending
    environment evidence exclude excluded export extension fatal fetched flagged foreign format fragment gb generated
    gib git github gradescope grouping honest hung indexed install instructor ipynb jar jpeg jpg js judge jupyter kb kib
    kt laid layout lexer lfs lighter likeness lone markdown mb md mib migration minified moodle nested notebook ocr odt
    outdated party passage pattern permission pip plagindex platform png pptx prairielearn printout prose protocol prune
    py pygments qt rar readable receipt recognise recorded reindex remote reopen repository reviewed rewritten roster
    routine rtf scattered script seek settle skeleton starter stretch submission submitted submodule substance tar
    understood unpack unreachable unreadable unresolved unusual upload vanish vendored virtual vpl widespread xlsx yaml
    yml
"""
_ALSO_NAMES = """
    angel archer art autumn baker ball banks bar barber bear bell berry best bill bird bishop black block blue bond book
    booth brook brown buck bush butler can carpenter carter case castle chance chase chip church clay cliff cook cope
    cross crystal dale dash dawn day dean don drew duke earl early east faith field fish fisher ford forest fox frank
    free frost gene glass gold golden good grace grant grave gray green grey guy hall hand hardy harmony hay head heath
    hill hood hope house hunt hunter iris ivy jack jade joy key king knight lake lamb lance lane law light lily link
    little long love low major man mark marsh mason max may miles miller min moon moss north page park parker pat pearl
    penny pierce pike pool pope porter post potter power price prince queen rain ray read reed rice rich ring river rob
    rock rod rose ruby rush sage sand sharp shepherd short silver singer sky small smart snow south sparrow spring star
    stone storm strong sue summer sun swan swift tan temple tower turner victor violet wade walker wall ward waters
    weaver wells west white will winter wise wolf wood young
"""

EVERYDAY = frozenset((_GRAMMAR + _COURSEWORK + _ABBREVIATIONS + _OUR_MESSAGES).split())
"""In lower case. Their regular plurals and verb forms count too."""

ALSO_NAMES = frozenset(_ALSO_NAMES.split())
"""English words that people are called. Only the way in which one is written tells which it is."""
