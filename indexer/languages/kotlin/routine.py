"""The Kotlin that IDEs write, libraries dictate and everyone borrows."""

from indexer.languages.grammar import Routine

ROUTINE = Routine(
    entry_points="main",
    generated_methods="equals hashCode addition_isCorrect useAppContext contextLoads GreetingPreview",
    generated_calls="dynamicDarkColorScheme runApplication",
    input_calls="readLine readln readlnOrNull nextToken hasMoreTokens nextLine nextInt nextLong nextDouble"
    " StringTokenizer BufferedReader InputStreamReader bufferedReader",
    text_calls="split trim map toInt toLong toDouble toIntOrNull toIntArray toLongArray toList toMutableList orEmpty",
    stock_comments=(
        "TIP To b Run b code press shortcut actionId Run or click the icon",
        "icon src AllIcons Actions Execute icon in the gutter",
        "Try adding program arguments via Run Debug configuration",
        "Example local unit test which will execute on the development machine host",
        "Instrumented test which will execute on an Android device",
        "See testing documentation http d android com tools testing",
        "A surface container using the background color from the theme",
        "TODO Rename and change types of parameters",
        "Inflate the layout for this fragment",
        "Use this factory method to create a new instance of this fragment using the provided parameters",
    ),
)
