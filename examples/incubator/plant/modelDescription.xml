<?xml version="1.0" encoding="UTF-8"?>
<fmiModelDescription fmiVersion="3.0" modelName="Chamber" instantiationToken="chamber-1">
  <CoSimulation modelIdentifier="Chamber" canGetAndSetFMUState="true" canHandleVariableCommunicationStepSize="true"/>
  <DefaultExperiment startTime="0" stopTime="3600" stepSize="1"/>
  <ModelVariables>
    <Float64 name="time" valueReference="0" causality="independent"/>
    <Float64 name="air_C" valueReference="1" causality="output" initial="exact" start="36"/>
    <Float64 name="element_C" valueReference="2" causality="output" initial="exact" start="36"/>
    <Float64 name="heater" valueReference="3" causality="input" start="0" description="From 0 (off) to 1 (full)"/>
    <Float64 name="door" valueReference="4" causality="input" start="0" description="From 0 (shut) to 1 (open)"/>
    <Float64 name="room_C" valueReference="5" causality="parameter" variability="tunable" start="22"/>
    <Float64 name="power_W" valueReference="6" causality="parameter" variability="tunable" start="400"/>
  </ModelVariables>
  <ModelStructure>
    <Output valueReference="1" dependencies=""/>
    <Output valueReference="2" dependencies=""/>
  </ModelStructure>
</fmiModelDescription>
