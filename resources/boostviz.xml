<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-boostviz">
    <comment>boostviz document</comment>
    <icon name="boostviz"/>
    <glob pattern="*.boostviz"/>
  </mime-type>
</mime-info>
