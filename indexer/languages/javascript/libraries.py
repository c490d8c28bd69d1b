"""Libraries that web projects carry as plain files. Each is known by its size and by names from all through it."""

from typing import NamedTuple

from indexer.languages import web_files

_LEAST_ADDED = 200
_LARGEST_PARSED = 5_000_000


class _Library(NamedTuple):
    title: str
    fewest_characters: int
    names: str


_LIBRARIES = (
    _Library("jQuery", 60_000, "jQuery noConflict expando cssHooks valHooks"),
    _Library("jQuery UI", 30_000, "widgetEventPrefix _createWidget ui-helper widgetFullName"),
    _Library("jQuery Validation", 15_000, "classRuleSettings addClassRules showLabel errorPlacement"),
    _Library("jQuery Validation", 15_000, "validator.addMethod creditcardtypes maxWords ziprange"),
    _Library("jQuery Validation", 5_000, "unobtrusiveValidation addSingleVal addMinMax data-valmsg-for"),
    _Library("Bootstrap", 25_000, "bs.carousel bs.collapse bs.modal bs.scrollspy bs.dropdown"),
    _Library("Popper", 15_000, "preventOverflow computeStyle applyStyle offsetParent"),
    _Library("Lodash", 60_000, "__lodash_hash_undefined__ sortedLastIndexOf templateSettings"),
    _Library("Underscore", 15_000, "templateSettings sortedIndex findWhere noConflict"),
    _Library("Moment", 45_000, "_isAMomentObject relativeTimeThreshold defineLocale"),
    _Library("Modernizr", 8_000, "Modernizr addTest testAllProps _prefixes"),
    _Library("React", 10_000, "react.forward_ref react.suspense isValidElement"),
    _Library("React DOM", 90_000, "__REACT_DEVTOOLS_GLOBAL_HOOK__ findFiberByHostInstance memoizedState"),
    _Library("Vue", 60_000, "__VUE_DEVTOOLS_GLOBAL_HOOK__ errorCaptured beforeMount"),
    _Library("AngularJS", 90_000, "$$hashKey $rootScope $digest $compileProvider ngRepeat"),
    _Library("Axios", 12_000, "isAxiosError xsrfCookieName CancelToken transformResponse"),
    _Library("D3", 100_000, "__data__ interpolateRgb __transition__ __chart__"),
    _Library("D3", 100_000, "__data__ interpolateRgb scaleOrdinal forceSimulation"),
    _Library("Chart.js", 100_000, "getDatasetMeta beforeDatasetsDraw maintainAspectRatio"),
    _Library("three.js", 250_000, "WebGLRenderer isBufferGeometry matrixWorldNeedsUpdate"),
    _Library("p5.js", 200_000, "_setupDone _preloadCount Renderer2D"),
    _Library("p5.sound", 100_000, "SoundFile PeakDetect PolySynth Convolver"),
    _Library("Phaser", 300_000, "Phaser TweenManager ScaleManager TilemapLayer"),
    _Library("Leaflet", 100_000, "_leaflet_id latLngToLayerPoint leaflet-pane"),
    _Library("glMatrix", 20_000, "ARRAY_TYPE setMatrixArrayType fromRotationTranslation"),
)


def library_in(text: str) -> str:
    """Its title, or nothing."""
    large_enough = (library for library in _LIBRARIES if len(text) >= library.fewest_characters)
    return next((library.title for library in large_enough if all(name in text for name in library.names.split())), "")


def without_library(text: str) -> str:
    """Most libraries are one statement, a call of a function that wraps all the rest."""
    return _around_library(text) if _is_library(text) and len(text) <= _LARGEST_PARSED else ""


def _is_library(text: str) -> bool:
    return bool(library_in(text)) or web_files.is_a_library(text)


def _around_library(text: str) -> str:
    from indexer.languages.javascript.parsed import top_level_statements

    source, kept, done, added = text.encode(), b"", 0, 0
    for start, stop in top_level_statements(source):
        statement = source[start:stop].decode()
        if library_in(statement) or (4 * len(statement) > 3 * len(text) and web_files.is_minified(statement)):
            kept, done = kept + source[done:start] + (b"\n" * statement.count("\n") or b";"), stop
        elif "\n" in statement:  # A bundler's helpers are minified with the rest.
            added += len(statement)
    return (kept + source[done:]).decode() if done and added >= _LEAST_ADDED else ""
