<GameFile>
  <PropertyGroup Name="Result" Type="Layer" Version="3.10.0.0" />
  <Content ctype="GameProjectContent">
    <Content>
      <Animation Duration="60" Speed="1.0000">
        <Timeline ActionTag="1" Property="Scale">
          <ScaleFrame FrameIndex="0" X="0.2000" Y="0.2000">
            <EasingData Type="26" />
          </ScaleFrame>
          <ScaleFrame FrameIndex="20" X="1.0000" Y="1.0000">
            <EasingData Type="0" />
          </ScaleFrame>
        </Timeline>
        <Timeline ActionTag="2" Property="Alpha">
          <IntFrame FrameIndex="10" Value="0" />
          <IntFrame FrameIndex="25" Value="255" />
        </Timeline>
        <Timeline ActionTag="0" Property="FrameEvent">
          <EventFrame FrameIndex="25" Tween="False" Value="shown" />
        </Timeline>
        <Timeline ActionTag="3" Property="Scale">
          <ScaleFrame FrameIndex="30" X="1.0000" Y="1.0000">
            <EasingData Type="3" />
          </ScaleFrame>
          <ScaleFrame FrameIndex="45" X="1.0800" Y="1.0800">
            <EasingData Type="3" />
          </ScaleFrame>
          <ScaleFrame FrameIndex="60" X="1.0000" Y="1.0000">
            <EasingData Type="0" />
          </ScaleFrame>
        </Timeline>
      </Animation>
      <AnimationList>
        <AnimationInfo Name="show" StartIndex="0" EndIndex="29" />
        <AnimationInfo Name="pulse" StartIndex="30" EndIndex="60" />
      </AnimationList>
      <ObjectData Name="result_screen" ctype="GameLayerObjectData">
        <Size X="480.0000" Y="320.0000" />
        <Children>
          <AbstractNodeData Name="final_score" ActionTag="1" FontSize="36" LabelText="Score: 0" PositionPercentXEnabled="True" ctype="TextObjectData">
            <AnchorPoint ScaleX="0.5000" ScaleY="0.5000" />
            <Position X="240.0000" Y="220.0000" />
            <PrePosition X="0.5000" Y="0.6875" />
          </AbstractNodeData>
          <AbstractNodeData Name="best_score" ActionTag="2" FontSize="20" LabelText="Best: 0" PositionPercentXEnabled="True" ctype="TextObjectData">
            <AnchorPoint ScaleX="0.5000" ScaleY="0.5000" />
            <Position X="240.0000" Y="180.0000" />
            <PrePosition X="0.5000" Y="0.5625" />
          </AbstractNodeData>
          <AbstractNodeData Name="again_button" ActionTag="3" TouchEnable="True" FontSize="22" ButtonText="Again" PositionPercentXEnabled="True" ctype="ButtonObjectData">
            <Size X="140.0000" Y="44.0000" />
            <AnchorPoint ScaleX="0.5000" ScaleY="0.5000" />
            <Position X="240.0000" Y="110.0000" />
            <PrePosition X="0.5000" Y="0.3438" />
            <NormalFileData Type="Normal" Path="button.png" Plist="" />
          </AbstractNodeData>
        </Children>
      </ObjectData>
    </Content>
  </Content>
</GameFile>
