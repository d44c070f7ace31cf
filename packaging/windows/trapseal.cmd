@echo off
rem The command line, on the Node inside the app.
setlocal
set ELECTRON_RUN_AS_NODE=1
"%~dp0..\..\Trapseal.exe" "%~dp0..\app.asar\dist\cli.js" %*
