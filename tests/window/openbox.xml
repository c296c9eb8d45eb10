<?xml version="1.0" encoding="UTF-8"?>
<!-- With mouse bindings, a slow Openbox holds a click back while xdotool moves the pointer on. -->
<openbox_config xmlns="http://openbox.org/3.4/rc">
  <mouse>
    <context name="Close">
      <mousebind button="Left" action="Click"><action name="Close"/></mousebind>
    </context>
  </mouse>
</openbox_config>
