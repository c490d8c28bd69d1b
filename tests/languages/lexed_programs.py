"""Small programs in languages without a grammar. Names that an author chose are in «», and ¶ parts definitions."""

import random
import re
from typing import NamedTuple


class Program(NamedTuple):
    ending: str
    comment: str
    text: str
    head: str = ""


PROGRAMS = {
    "haskell": Program(
        ".hs",
        "--",
        """
«encode» :: String -> [(Char, Int)]
«encode» [] = []
«encode» («first»:«rest») = («first», 1 + length «same») : «encode» «other»
  where
    «same» = takeWhile (== «first») «rest»
    «other» = dropWhile (== «first») «rest»
¶
«fare» :: Int -> Int -> Double
«fare» «zones» «age»
  | «age» < 7 || «zones» == 0 = 0
  | «age» >= 65 = «base» / 2 + 0.25
  | otherwise = «base»
  where «base» = 1.4 * fromIntegral «zones» + 0.6
¶
«splits» :: [Int] -> Int -> [([Int], [Int])]
«splits» «items» «bound» = [(take «cut» «items», drop «cut» «items»)
  | «cut» <- [1 .. length «items» - 1], «cut» * 3 < «bound»]
""",
        "import Data.List\n",
    ),
    "scheme": Program(
        ".scm",
        ";",
        """
(define («runs» «items»)
  (cond ((null? «items») '())
        ((and (pair? (cdr «items»)) (equal? (car «items») (cadr «items»)))
         («runs» (cdr «items»)))
        (else (cons (car «items») («runs» (cdr «items»))))))
¶
(define («fare» «zones» «age»)
  (let ((«base» (+ (* 1.4 «zones») 0.6)))
    (if (or (< «age» 7) (= «zones» 0)) 0 (if (>= «age» 65) (/ «base» 2) «base»))))
¶
(define («repeated» «step» «times»)
  (lambda («seed») (if (= «times» 0) «seed» («step» ((«repeated» «step» (- «times» 1)) «seed»)))))
""",
    ),
    "ocaml": Program(
        ".ml",
        "(* {} *)",
        """
let rec «runs» «items» = match «items» with
  | [] -> []
  | «first» :: «second» :: «rest» when «first» = «second» -> «runs» («second» :: «rest»)
  | «first» :: «rest» -> «first» :: «runs» «rest»
¶
let «fare» «zones» «age» =
  let «base» = 14 * «zones» + 6 in
  if «age» < 7 || «zones» = 0 then 0 else if «age» >= 65 then «base» / 2 else «base»
¶
let «spread» «items» =
  let «top» = List.fold_left (fun «best» «item» -> if «item» > «best» then «item» else «best») 0 «items» in
  List.map (fun «item» -> («top» - «item») * 100 / («top» + 1)) «items»
""",
    ),
    "splus": Program(
        ".R",
        "#",
        """
«trimmed» <- function(«values», «share» = 0.1) {
  «sorted» <- sort(«values»[!is.na(«values»)])
  «dropped» <- floor(length(«sorted») * «share»)
  if («dropped» > 0) {
    «sorted» <- «sorted»[(«dropped» + 1):(length(«sorted») - «dropped»)]
  }
  sum(«sorted») / length(«sorted»)
}
¶
«walk» <- function(«steps») {
  «place» <- numeric(«steps»)
  for («tick» in 2:«steps») {
    «place»[«tick»] <- «place»[«tick» - 1] * 0.9 + rnorm(1, 0, 2)
  }
  «trimmed»(«place», 0.05)
}
""",
        "library(stats)\n",
    ),
    "matlab": Program(
        ".m",
        "%",
        """
function «root» = «bisect»(«curve», «low», «high»)
  while «high» - «low» > 1e-9
    «root» = («low» + «high») / 2;
    if «curve»(«root») * «curve»(«low») <= 0
      «high» = «root»;
    else
      «low» = «root»;
    end
  end
end
¶
function «cells» = «relax»(«cells», «rounds»)
  for «turn» = 1:«rounds»
    «cells»(2:end-1) = 0.25 * («cells»(1:end-2) + «cells»(3:end)) + 0.5 * «cells»(2:end-1);
    fprintf('round %d: %f\\n', «turn», norm(«cells»'));
  end
end
""",
    ),
    "sql": Program(
        ".sql",
        "--",
        """
SELECT «reader».surname, COUNT(*) AS «late» FROM members «reader»
JOIN loans «loan» ON «loan».member_id = «reader».id
WHERE «loan».returned IS NULL AND «loan».due < '2026-01-01'
GROUP BY «reader».surname HAVING COUNT(*) > 2 ORDER BY «late» DESC;
¶
SELECT «book».title FROM books «book»
WHERE NOT EXISTS (SELECT 1 FROM loans «other» WHERE «other».book_id = «book».id AND «other».days > 14)
AND «book».price > (SELECT AVG(«every».price) * 1.5 FROM books «every» WHERE «every».shelf = «book».shelf);
¶
UPDATE members SET fine = fine + 0.2 * (SELECT SUM(«loan».days - 14) FROM loans «loan» WHERE «loan».days > 14);
""",
    ),
    "mips": Program(
        ".s",
        "#",
        """
.globl «total»
«total»:
    li $v0, 0
«again»:
    beq $a1, $zero, «finish»
    lw $t0, 0($a0)
    andi $t1, $t0, 1
    bne $t1, $zero, «skip»
    add $v0, $v0, $t0
«skip»:
    addi $a0, $a0, 4
    addi $a1, $a1, -1
    j «again»
«finish»:
    jr $ra
¶
.globl «twice»
«twice»:
    addi $sp, $sp, -8
    sw $ra, 4($sp)
    jal «total»
    sll $v0, $v0, 1
    lw $ra, 4($sp)
    addi $sp, $sp, 8
    jr $ra
""",
    ),
    "verilog": Program(
        ".v",
        "//",
        """
module «ticker»(input «clock», input «clear», output reg [3:0] «digit», output «carry»);
  assign «carry» = «digit» == 4'd9;
  always @(posedge «clock») begin
    if («clear» || «carry») «digit» <= 0;
    else «digit» <= «digit» + 1;
  end
endmodule
¶
module «vote»(input [2:0] «lines», input «veto», output «passed», output «tied»);
  assign «passed» = ~«veto» & («lines»[0] & «lines»[1] | «lines»[1] & «lines»[2] | «lines»[0] & «lines»[2]);
  assign «tied» = ^«lines» & «veto»;
endmodule
""",
    ),
    "bash": Program(
        ".sh",
        "#",
        """
«rotate»() {
  «keep»=$2
  for «old» in $(ls -t "$1" | tail -n +$«keep»); do
    if [ -f "$1/$«old»" ]; then
      gzip -9 "$1/$«old»" && echo "packed $«old»" >> rotated.log
    fi
  done
}
¶
«busiest»() {
  «found»=$(cut -d ' ' -f 1 $1 | sort | uniq -c | sort -rn | head -n 3)
  while [ -z "$«found»" ]; do
    sleep 5
    «found»=$(grep -c GET $1)
  done
  echo $«found»
}
""",
    ),
    "ruby": Program(
        ".rb",
        "#",
        """
def «fare»(«zones», «age»)
  «base» = 1.4 * «zones» + 0.6
  return 0 if «age» < 7 || «zones».zero?
  «age» >= 65 ? «base» / 2 : «base»
end
¶
def «tally»(«lines»)
  «seen» = Hash.new(0)
  «lines».each do |«entry»|
    «entry».split(" ").each { |«token»| «seen»[«token».downcase] += 1 unless «token».length < 3 }
  end
  puts "found #{«seen».size} words"
  «seen».sort_by { |«token», «times»| -«times» }.first(5)
end
""",
    ),
    "php": Program(
        ".php",
        "//",
        """
function «basket»($«items», $«coupon») {
    $«total» = 0;
    foreach ($«items» as $«item») {
        $«total» += $«item»['price'] * max(1, $«item»['count']);
    }
    return $«coupon» && $«total» > 50 ? round($«total» * 0.9, 2) : $«total»;
}
¶
function «slug»($«title») {
    $«parts» = explode(' ', strtolower(trim($«title»)));
    while (count($«parts») > 6) {
        array_pop($«parts»);
    }
    echo "made from $«title»";
    return implode('-', $«parts»);
}
""",
        "<?php\n",
    ),
    "scala": Program(
        ".scala",
        "//",
        """
def «runs»(«items»: List[Int]): List[Int] = {
  «items» match {
    case «first» :: «second» :: «rest» if «first» == «second» => «runs»(«second» :: «rest»)
    case «first» :: «rest» => «first» :: «runs»(«rest»)
    case Nil => Nil
  }
}
¶
def «fare»(«zones»: Int, «age»: Int): Double = {
  val «base» = 1.4 * «zones» + 0.6
  if («age» < 7 || «zones» == 0) 0 else if («age» >= 65) math.floor(«base» / 2) else «base»
}
""",
    ),
    "swift": Program(
        ".swift",
        "//",
        """
func «peaks»(«heights»: [Int]) -> [Int] {
    var «found»: [Int] = []
    for «place» in 1..<«heights».count - 1 {
        if «heights»[«place»] > «heights»[«place» - 1] && «heights»[«place»] >= «heights»[«place» + 1] {
            «found».append(«place»)
        }
    }
    return «found»
}
¶
func «fare»(«zones»: Int, «age»: Int) -> Double {
    let «base» = 1.4 * Double(«zones») + 0.6
    print("fare for \\(«zones») zones")
    return «age» < 7 ? 0 : «age» >= 65 ? «base» / 2 : «base»
}
""",
    ),
    "prolog": Program(
        ".pl",
        "%",
        """
«runs»([], []).
«runs»([«First», «First» | «Rest»], «Out») :- !, «runs»([«First» | «Rest»], «Out»).
«runs»([«First» | «Rest»], [«First» | «Out»]) :- «runs»(«Rest», «Out»).
¶
«route»(«From», «From», _, 0).
«route»(«From», «Goal», «Seen», «Cost») :-
    road(«From», «Via», «Leg»), \\+ member(«Via», «Seen»),
    «route»(«Via», «Goal», [«Via» | «Seen»], «Later»), «Cost» is «Leg» + «Later» * 2.
""",
    ),
}
# Lexers know many of these as a library's names.
_NEW_NAMES = (
    "sum max min list total acc res tmp val2 xs ys n k idx size step input1 line item aux foo bar baz qux w z u q"
)


def written(program, seed=None):
    """With a seed it is a copy: renamed, reordered, indented otherwise, and commented."""
    parts = program.text.strip("\n").split("\n¶\n")
    names = {name: name for name in re.findall("«(.+?)»", program.text)}
    if seed is not None:
        rng = random.Random(seed)
        free = [name for name in _NEW_NAMES.split() if not re.search(rf"(?i)(?<![«\w]){name}\b", program.text)]
        free += [f"v{number}x" for number in range(len(names) - len(free))]
        for old, new in zip(names, rng.sample(free, len(names)), strict=True):
            names[old] = new.capitalize() if old[0].isupper() else new
        parts = parts[1:] + parts[:1]
        remark = program.comment if "{}" in program.comment else program.comment + " {}"
        parts = [f"{remark.format('my own idea')}\n" + re.sub(r"(?m)^ +", r"\g<0>\g<0>", part) for part in parts]
        parts = [re.sub(r"(?<=[»)\d]), ", ",  ", part) + "\n" for part in parts]
    return program.head + re.sub("«(.+?)»", lambda found: names[found[1]], "\n\n".join(parts)) + "\n"
