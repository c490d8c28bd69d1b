"""The programming languages that have no package here, and are read by the tokens that Pygments finds.

This is a table of our own because Pygments does not tell code from data, claims endings such as `.t` and `.inc` that
mostly mean something else, and takes long to import.
"""

import re

from indexer.languages.conventions import ManagedFolder
from indexer.languages.interface import Language

VERSION = 2
"""Raised whenever a change of the analysis by tokens gives some text another result."""

# Each is `lexer:endings` or `lexer:endings:Title`, and those on one line after `=` are compared with each other.
_TABLE = """
haskell = haskell:hs literate-haskell:lhs:Literate_Haskell
scheme = scheme:scm,ss,sld racket:rkt,rktl
ocaml = ocaml:ml,mli,mll,mly:OCaml
matlab = matlab:m:MATLAB octave:m
assembly = gas:s,asm:Assembly nasm:nasm,asm,s:NASM mips:mips,asm,s:MIPS tasm:tasm:TASM
verilog = verilog:v,vh systemverilog:sv,svh:SystemVerilog
shell = bash:sh,bash,ksh,zsh:Shell tcsh:csh,tcsh fish:fish
sql = sql:sql,ddl,pls,psql:SQL
fortran = fortran:f90,f95,f03,f08 fortranfixed:f,for,f77:Fixed-form_Fortran
clojure = clojure:clj,cljc clojurescript:cljs:ClojureScript
objective-c = objective-c:m,h:Objective-C objective-c++:mm:Objective-C++
lua = lua:lua luau:luau
basic = vb.net:vb:Visual_Basic qbasic:bas:BASIC vbscript:vbs:VBScript
splus:r:R perl:pl,pm prolog:pl,pro,prolog coq:v ruby:rb php:php,phtml:PHP scala:scala,sc swift:swift dart:dart
groovy:groovy julia:jl common-lisp:lisp,lsp,cl:Common_Lisp emacs-lisp:el:Emacs_Lisp sml:sml:Standard_ML
fsharp:fs,fsi,fsx:F# erlang:erl,hrl elixir:ex,exs elm:elm idris:idr agda:agda lean4:lean:Lean
isabelle:thy reasonml:re:Reason fstar:fst:F* vhdl:vhd,vhdl:VHDL delphi:pas,dpr,pp,lpr:Pascal ada:adb,ads,ada
cobol:cob,cbl:COBOL d:d nimrod:nim:Nim zig:zig cr:cr:Crystal haxe:hx vala:vala tcl:tcl awk:awk:AWK smalltalk:st
powershell:ps1,psm1:PowerShell batch:bat,cmd glsl:glsl,vert,frag:GLSL hlsl:hlsl:HLSL
wgsl:wgsl:WGSL solidity:sol vyper:vy gdscript:gd:GDScript coffeescript:coffee:CoffeeScript cython:pyx sas:sas:SAS
stata:do,ado scilab:sci,sce mathematica:wl,wls maple:mpl maxima:mac stan:stan eiffel:e forth:fth,frt,4th factor:factor
apl:apl,dyalog:APL j:ijs bqn:bqn:BQN abap:abap:ABAP actionscript3:as:ActionScript alloy:als promela:pml nusmv:smv:NuSMV
pddl:pddl:PDDL llvm:ll:LLVM wast:wat,wast:WebAssembly jasmin:j sparql:rq,sparql:SPARQL cypher:cypher,cyp pig:pig
xquery:xq,xqy,xquery:XQuery qml:qml:QML openscad:scad:OpenSCAD portugol:alg,portugol modula2:mod:Modula-2 rexx:rexx
perl6:raku,rakumod,p6:Raku hylang:hy:Hy fennel:fnl janet:janet gleam:gleam mojo:mojo chapel:chpl pony:pony hare:ha
carbon:carbon futhark:fut koka:kk clean:icl logtalk:lgt aspectj:aj:AspectJ xtend:xtend ceylon:ceylon gosu:gsx boo:boo
x10:x10 whiley:whiley boogie:bpl applescript:applescript:AppleScript autohotkey:ahk:AutoHotkey autoit:au3:AutoIt
supercollider:scd:SuperCollider moonscript:moon:MoonScript livescript:ls:LiveScript wren:wren io:io rebol:reb red:reds
pike:pike dylan:dylan unicon:icn snobol:snobol:SNOBOL foxpro:prg:FoxPro mql:mq4,mq5:MQL pawn:pwn freefem:edp:FreeFEM
macaulay2:m2 mosel:mos ncl:ncl:NCL praat:praat cryptol:cry fan:fan:Fantom felix:flx golo:golo ioke:ik nit:nit ooc:ooc
opa:opa sarl:sarl:SARL savi:savi shen:shen zephir:zep chaiscript:chai:ChaiScript blitzmax:bmx:BlitzMax ezhil:ezhil
brainfuck:bf vim:vim:Vim_script lsl:lsl:LSL rego:rego elpi:elpi gap:gap:GAP asymptote:asy modelica:mo
"""

SIGNS = {
    "matlab": r"^[ \t]*(?:function\b|%|end[ \t]*$)",
    "splus": r"^[ \t]*[\w.]+ ?<- ?\S",
    "objective-c": r"^[ \t]*(?:@(?:interface|implementation|end|protocol|property)\b|#import\s*[<\"])",
    "gas": r"^[ \t]*\.(?:globl|global|section|text|data|word)\b|%[er]?[a-ds][xip]\b|^[ \t]*(?:#|@|//)",
    "nasm": r"^[^#\"@\n]{0,80};|^[ \t]*(?:section|segment|global)\s",
    "mips": r"\$(?:[tsav]\d|ra|sp|zero)\b",
    "verilog": r"\b(?:endmodule|always|assign|wire)\b",
    "coq": r"^[ \t]*(?:Theorem|Lemma|Proof|Qed|Fixpoint|Inductive|Definition|Require)\b",
    "perl": r"\b(?:my|our)\s*\(?[$@%]|^[ \t]*(?:use \w+;|sub \w|#!.*perl)|\$\w+\s*=",
    "prolog": r":-|^[a-z]\w*\(.*\)\.[ \t]*$",
    "common-lisp": r"^[ \t]*\((?:defun|defvar|defmacro|defparameter|setq|setf)\b",
    "d": r"^[ \t]*(?:import [\w.]+.*;|module [\w.]+;|(?:void|int) main\()",
    "delphi": r"(?i)^[ \t]*(?:program|unit|procedure)\s+\w+",
    "eiffel": r"^feature\b",
    "fsharp": r"^[ \t]*(?:let|open|module|type) ",
    "fortranfixed": r"(?i)^ {6}\s*(?:program|subroutine|end)\b",
    "jasmin": r"^[ \t]*\.method\b",
    "modula2": r"^[ \t]*(?:IMPLEMENTATION )?MODULE \w+;",
    "modelica": r"^[ \t]*(?:model \w+|equation)[ \t]*$",
    "smalltalk": r"\bsubclass:|\bmethodsFor:|\bprintNl\b",
    "scala": r"^[ \t]*(?:def|val|object) ",
    "stata": r"^[ \t]*(?:use|gen|generate|regress|reg|summarize) ",
    "maxima": r":=.{0,200}[;$][ \t]*$",
    "llvm": r"^define ",
    "reasonml": r"^let .*=>",
    "actionscript3": r"\bfunction \w+\(",
    "livescript": r"->[ \t]*$",
    "io": r":= method\(",
    "alloy": r"\bsig \w+",
    "foxpro": r"(?i)^[ \t]*(?:endif|enddo|procedure)\b",
}
"""What code in a language has many lines of. It settles an ending that may mean something else."""
DOUBTFUL_ENDINGS = frozenset(
    f".{ending}" for ending in re.split(" ", "pro cl d pp e fs f j mod mo st sc do mac ll re as ls io als prg")
)
"""More often they are settings or data. Such a file is code only if it shows its language's signs."""
SCRIPT_FAMILIES = frozenset({"shell", "batch", "powershell"})
"""Beside other code, these mostly build and run it."""
ACCESSORY_FAMILIES = SCRIPT_FAMILIES | {"sql"}
INTERPRETERS = {
    **dict.fromkeys(("sh", "bash", "dash", "ksh", "zsh"), "bash"),
    **{name: name for name in ("tcsh", "fish", "perl", "ruby", "php", "lua", "awk", "racket", "julia", "octave")},
    "csh": "tcsh",
    "Rscript": "splus",
    "runhaskell": "haskell",
    "guile": "scheme",
    "ocaml": "ocaml",
    "tclsh": "tcl",
    "gawk": "awk",
    "swipl": "prolog",
    "pwsh": "powershell",
    "sbcl": "common-lisp",
}
PROJECT_FILES = {
    "stack.yaml": "haskell",
    "*.cabal": "haskell",
    "dune-project": "ocaml",
    "Gemfile": "ruby",
    "build.sbt": "scala",
    "composer.json": "php",
    "Package.swift": "swift",
    "pubspec.yaml": "dart",
    "mix.exs": "elixir",
    "*.Rproj": "splus",
    "project.clj": "clojure",
    "elm.json": "elm",
    "Project.toml": "julia",
}
"""Each with its family."""
BUILD_SCRIPTS = r"Setup\.l?hs|Package\.swift|mix\.exs|project\.clj|build\.zig|myocamlbuild\.ml|.*\.Designer\.vb"
MANAGED_FOLDERS = (
    ManagedFolder("vendor", "composer", r"autoload\.php", package_mark="composer.json", title="installed packages"),
    ManagedFolder(".stack-work", own_folders="dist|install", title="build output"),
    ManagedFolder("dist-newstyle", own_folders="build|cache|packagedb|src|tmp", title="build output"),
    ManagedFolder("_build", own_folders=r"default|install|dev|test|prod|\.\w+", title="build output"),
    ManagedFolder("_opam", own_folders=".*", title="installed packages"),
    ManagedFolder(".dart_tool", own_folders=".*", title="build output"),
    ManagedFolder("Pods", mark="Pods.xcodeproj", own_folders=".*", title="installed packages"),
    ManagedFolder("renv", own_folders="library|staging", own_files=r"activate\.R", title="installed packages"),
)
_ALIASES = {"lisp": "common-lisp", "riscv": "gas", "risc-v": "gas", "arm": "gas", "x86": "gas", "objc": "objective-c"}


def _languages() -> tuple[Language, ...]:
    found = []
    for line in _TABLE.splitlines():
        family, _, entries = line.rpartition(" = ")
        for entry in entries.split():
            lexer, endings, *title = entry.split(":")
            shown = title[0].replace("_", " ") if title else lexer.capitalize()
            dotted = tuple(f".{ending}" for ending in endings.split(","))
            found.append(Language(lexer, shown, family or lexer, dotted, lexer=lexer))
    return tuple(found)


LEXED = _languages()
_BY_ENDING: dict[str, list[str]] = {}
for _language in LEXED:
    for _ending in _language.endings:
        _BY_ENDING.setdefault(_ending, []).append(_language.name)


def language_by_signs(ending: str, head: str) -> str:
    """Of the languages that have this ending, the one whose signs the text shows most often. Empty if none."""
    candidates = [name for name in _BY_ENDING.get(ending, ()) if name in SIGNS]
    counts = {name: len(re.findall(SIGNS[name], head, re.MULTILINE)) for name in candidates}
    return max(counts, key=counts.__getitem__) if any(counts.values()) else ""


def by_pygments(name: str) -> Language | None:
    """Whatever Pygments knows by that name, also data and markup."""
    from pygments.lexers import get_all_lexers

    name = _ALIASES.get(name, name)
    for title, aliases, patterns, _ in get_all_lexers(plugins=False):
        if aliases and (name in aliases or name == title.lower()):
            return _listed_or_new(aliases[0], title, patterns)
    return None


def by_pygments_for(file_name: str) -> Language:
    """What Pygments takes a file for, or else plain text."""
    from fnmatch import fnmatchcase

    from pygments.lexers import get_all_lexers

    fitting = [
        ("*" in pattern, aliases[0], title, patterns)
        for title, aliases, patterns, _ in get_all_lexers(plugins=False)
        for pattern in patterns
        if aliases and (fnmatchcase(file_name, pattern) or fnmatchcase(file_name.lower(), pattern))
    ]
    return _listed_or_new(*min(fitting)[1:]) if fitting else _listed_or_new("text", "Text only", ())


def _listed_or_new(lexer: str, title: str, patterns: tuple[str, ...]) -> Language:
    endings = tuple(pattern[1:].lower() for pattern in patterns if re.fullmatch(r"\*\.\w+", pattern))
    new = Language(lexer, title, lexer, endings, lexer=lexer)
    return next((language for language in LEXED if language.lexer == lexer), new)


def why_left_out(name: str, text: str) -> str:
    """What a compiler or a project's generator wrote, as for `Conventions.why_left_out`."""
    if name.lower().endswith((".s", ".asm")) and re.search(r'^[ \t]*\.ident\s+"(?:GCC|.*clang)', text, re.MULTILINE):
        return "a compiler's output" if re.search(r"^[ \t]*\.file\s", text, re.MULTILINE) else ""
    if re.fullmatch(r"(gradlew|mvnw)(\.bat|\.cmd)?", name) and re.search(r"(?i)(gradle|maven).?wrapper", text):
        return "a build script"
    if re.fullmatch(r"configure|config\.\w+|install-sh|ltmain\.sh|libtool|depcomp|compile|missing", name):
        return "a build script" if re.search(r"Free Software Foundation|X Consortium", text) else ""
    return ""
