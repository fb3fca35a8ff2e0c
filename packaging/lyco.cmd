@"%~dp0..\node\node.exe" "%~dp0..\out\main\lyco.js" %*
