"""The Java that IDEs write, libraries dictate and everyone borrows."""

from indexer.languages.grammar import Routine

ROUTINE = Routine(
    entry_points="main",
    callbacks="run call compare compareTo toString equals hashCode clone close iterator hasNext next accept apply test"
    " get actionPerformed paint paintComponent start",
    generated_methods="equals hashCode initComponents",
    generated_calls="getInstalledLookAndFeels",
    input_calls="read readLine nextToken hasMoreTokens hasMoreElements nextLine nextInt nextLong nextDouble"
    " parseInt parseLong parseDouble parseFloat StringTokenizer BufferedReader InputStreamReader"
    " DataInputStream FileInputStream FileReader",
    text_calls="StringBuilder StringBuffer String append appendCodePoint toString isDigit isWhitespace pow"
    " next valueOf printStackTrace RuntimeException InputMismatchException NoSuchElementException"
    " NumberFormatException",
    stock_comments=(
        "To change this license header choose License Headers in Project Properties",
        "To change this template file choose Tools Templates and open the template in the editor",
        "To change this template choose Tools Templates",
        "To change this template use File Settings File Templates",
        "To change body of generated methods choose Tools Templates",
        "To change body of implemented methods use File Settings",
        "Click nbfs nbhost SystemFileSystem Templates Licenses license default txt to change this license",
        "Click nbfs nbhost SystemFileSystem Templates Classes Main java to edit this template",
        "Templates Classes Class java to edit",
        "param args the command line arguments",
        "TODO code application logic here",
        "TODO Auto generated method stub",
        "TODO Auto generated constructor stub",
        "TODO Auto generated catch block",
        "Created by IntelliJ IDEA",
        "Created with IntelliJ IDEA",
        "TIP To b Run b code press shortcut actionId Run or click the icon",
        "icon src AllIcons Actions Execute icon in the gutter",
    ),
)
